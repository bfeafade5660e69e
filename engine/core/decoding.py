"""The text of a file that a person saved."""

from charset_normalizer import from_bytes

# Left to choose among all code pages, the library would misread a short file with one accent in it.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode_text(data: bytes) -> str:
    """Unicode in any usual form, or Windows' ANSI, without a byte-order mark; or else ValueError."""
    # At its usual threshold it takes codes and tokens for noise; and no file is to name its own encoding.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if found is None:
        raise ValueError("it is not text in UTF-8, UTF-16 or Windows' ANSI")
    return str(found)
