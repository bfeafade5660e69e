"""A pack's names: how they are compared, which letters they may have, and the ids made from them."""

import hashlib
import re
import unicodedata
from string import ascii_lowercase

_DRAWABLE = re.compile("[ -~¡-¬®-ňŊ-žƠơƯưȘ-țΆΈ-ΊΌΎ-ΡΣ-ώЀ-џҐґẠ-ỹ–—‘’“”•…−]*")
"""What all of the pictures' fonts have."""
_RESERVED = re.compile(r"\bPlayer(?: [1-9]\b|$)|(?<![^\s(])/[a-z]+")
"""A name that ends in "Player" may be followed by a number."""
_MARK_LENGTH = 4


def key_of(typed: str) -> str:
    """A name or word without case, spacing or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).casefold())).replace("ʼ", "")


def undrawable(text: str) -> str:
    """The first character that pictures cannot show, or ""."""
    drawn = _DRAWABLE.match(text)
    return text[drawn.end() if drawn else 0 :][:1]


def reserved(text: str) -> str:
    """The first part that a game's own text uses for a seat or a command, or ""."""
    found = _RESERVED.search(text)
    return found[0] if found else ""


def plain_letters(text: str) -> str:
    """With accents joined to their letters, and wide letters and the like as ordinary ones."""
    return unicodedata.normalize("NFKC" if undrawable(text) else "NFC", text)


def id_from(name: str, longest: int) -> str:
    """Lower-case words and hyphens. Where those cannot spell the whole name, they end in a mark of it."""
    plain = re.sub("['’ʼ\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    made = "-".join(re.findall("[a-z]+", plain))
    if made and len(made) <= longest and key_of(made) == key_of(plain):
        return made
    digest = hashlib.sha256(key_of(name).encode()).digest()[:_MARK_LENGTH]
    mark = "".join(ascii_lowercase[byte % len(ascii_lowercase)] for byte in digest)
    return f"{made[: longest - _MARK_LENGTH - 1].rstrip('-')}-{mark}".lstrip("-")
