import csv
from datetime import datetime, timedelta, timezone
from io import StringIO
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.tournament.spreadsheet import to_csv


def read(data):
    return list(csv.reader(StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_file_has_the_mark_and_line_ends_that_excel_wants():
    ended = datetime(2027, 1, 2, 3, 4, 5, tzinfo=timezone(timedelta(hours=1)))
    assert to_csv([("player", "points", "ended"), ('Zoë, "Z"', 1.0, ended), ("Al", -0.5, None)]) == (
        '\ufeffplayer,points,ended\r\n"Zoë, ""Z""",1,2027-01-02 02:04:05\r\nAl,-0.5,\r\n'.encode()
    )


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1", "\t1", "＝1+1"])
def test_a_name_like_a_formula_stays_text(name):
    assert read(to_csv([[name]])) == [[f"'{name}"]]


def test_a_discord_id_keeps_all_its_digits():
    assert read(to_csv([[123456789012345678, 123456789012345]])) == [
        ["'123456789012345678", "123456789012345"]
    ]


@given(st.text())
def test_any_name_stays_in_its_cell(name):
    ((before, cell, after),) = read(to_csv([[1, name, 2]]))
    assert (before, cell.replace("'", ""), after) == ("1", name.replace("'", ""), "2")


@pytest.mark.parametrize("delimiter", ",;\t")
def test_m74_no_cell_is_a_formula_whichever_mark_the_spreadsheet_splits_on(delimiter):
    names = ["x;=1+1;", *map("".join, product(',;\t\n\r" =x', repeat=4))]
    for name in names:
        text = to_csv([[1, name, 2]]).decode("utf-8-sig")
        cells = [cell for row in csv.reader(StringIO(text, newline=""), delimiter=delimiter) for cell in row]
        assert not any(cell.lstrip(" ").startswith("=") for cell in cells), name
    assert read(to_csv([["x;=1+1;", "a; b-c"]])) == [["x;'=1+1;", "a; b-c"]]
