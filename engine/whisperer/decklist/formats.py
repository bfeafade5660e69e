"""A file's bytes as text, and the names of formats that are not deck lists."""

import codecs
import re
import unicodedata

from engine.whisperer.decks import DeckError

MAX_BYTES = 64 * 1024
TOO_LARGE = "That is over 64 KB, far too large for a deck list."

_INSTEAD = "Save the list as .txt or .csv, or paste it, with a card on each line, such as “3 Cinder Imp”."
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SIGNATURES = {
    (b"%PDF",): "a PDF",
    (b"PK\x03\x04",): "a zip file, such as an Excel workbook or a Word document",
    (b"\xd0\xcf\x11\xe0",): "an Excel workbook or a Word document",
    (b"\x1f\x8b",): "a gzip file",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "a picture",
}
_MARKUPS = {
    r"\{\\rtf": "rich text (RTF)",
    r"<(?:!doctype html|html|head|body|meta|table|div|ul|p)\b": "a web page (HTML)",
    r"<(?:\?xml|!--|[a-z][\w:.-]*[\s>].*(?:</|/>))": "XML",
    r"""\{\s*["']|\[\s*[\[{"']""": "JSON",
    r"<?https?://\S+\s*\Z": "a link",
    r"(?:#created by.*)?#main\s+[0-9]{5}": "a Yu-Gi-Oh! deck (YDK)",
}


def as_text(source: str | bytes) -> str:
    """Plain text without invisible characters, or DeckError."""
    data = source.encode(errors="replace") if isinstance(source, str) else source
    for signatures, name in _SIGNATURES.items():
        if data.startswith(signatures):
            raise _refusal(name)
    if len(data) > MAX_BYTES:
        raise DeckError(TOO_LARGE)
    try:
        text = source if isinstance(source, str) else data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    text = _TERMINAL_COLOUR.sub("", text.rstrip("\0\x1a"))
    if "\0" in text:
        raise DeckError(f"That is not plain text. {_INSTEAD}")
    # Normalising would turn an acute accent used as an apostrophe into a space.
    text = unicodedata.normalize("NFKC", text.replace("´", "'"))
    return "".join(letter for letter in text if unicodedata.category(letter) not in ("Cf", "Cs"))


def other_format(text: str) -> DeckError | None:
    """The refusal for a text that is in some other format."""
    body = re.sub(r"^```[a-z]*\s", "", text.strip()).strip("`\r\n ")
    found = (name for start, name in _MARKUPS.items() if re.match(start, body, re.IGNORECASE | re.DOTALL))
    return next(map(_refusal, found), None)


def _refusal(name: str) -> DeckError:
    return DeckError(f"That is {name}, not a deck list. {_INSTEAD}")


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data[1::2].count(0) > len(data) / 3:
        return "utf-16-le"
    return "utf-16-be" if data[::2].count(0) > len(data) / 3 else "utf-8"
