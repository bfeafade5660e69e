import pytest

from engine.core.decoding import decode_text

TEXTS = [
    "DISCORD_TOKEN=MTA5.Gx_-9z.q8ZkV1xX0pQ-_7yYbN3wRt5uIoLm2",
    "DATABASE_PATH=C:\\Users\\Zoë\\table.db\r\n",
    "# coding: cp1252\nDATABASE_PATH=/home/josé\n",
    "3 × Widow’s Kiss\n2 × Ash Hound\n",
    "",
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    assert [decode_text(text.encode(encoding)) for text in TEXTS] == TEXTS


@pytest.mark.parametrize("text", ["3× Imp", "Count,Name\n3,痡扅\n2,Ash Hound\n", "DATABASE_PATH=/太郎"])
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode_text(text.encode()) == text


def test_what_is_in_no_such_encoding_is_refused():
    with pytest.raises(ValueError, match="not text"):
        decode_text(b"\x81\x8d\x8f")
