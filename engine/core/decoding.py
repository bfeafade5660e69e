"""The text of a file that a person saved."""

from contextlib import suppress
from json import detect_encoding


def decode_text(data: bytes) -> str:
    """Unicode in any usual form, or else Windows' ANSI, without a byte-order mark; or ValueError."""
    # Not a statistical guesser: those take some short files in valid UTF-8 for ANSI, and so alter a path.
    # Nor ftfy or Beautiful Soup: they misread UTF-16 that has no mark, and give text for any bytes.
    for encoding in (detect_encoding(data), "cp1252"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise ValueError("it is not text in UTF-8, UTF-16 or Windows' ANSI")
