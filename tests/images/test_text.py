"""Text from strangers: it fits, and shows no empty box."""

import pytest

from images.canvas import Canvas
from images.text import fit, line_width, wrap


def drawn(text, face):
    canvas = Canvas.blank(300, 80)
    return canvas.text((10, 40), text, 30, face=face), canvas.image.tobytes()


def test_a_word_that_the_title_face_lacks_is_drawn_in_bold():
    assert drawn("Ἀθηνᾶ", "title") == drawn("Ἀθηνᾶ", "bold")
    assert drawn("Zoë", "title") != drawn("Zoë", "bold")


@pytest.mark.parametrize("face", ["body", "title"])
@pytest.mark.parametrize(
    ("text", "shown"), [("Zoe\u0308", "Zoë"), ("a\nb\u200b", "ab"), ("a\u0301\u0301", "á")]
)
def test_marks_and_control_characters_draw_no_box(text, shown, face):
    assert drawn(text, face) == drawn(shown, face)


def test_a_letter_that_no_face_has_is_a_question_mark():
    assert drawn("Imp火", "body") == drawn("Imp?", "body")


@pytest.mark.parametrize("text", ["W" * 5000, "Wide words " * 50, "Ж" * 40])
def test_no_line_is_wider_than_its_room(text):
    for room in (40, 200, 333):
        assert all(line_width(line, 30) <= room for line in [fit(text, 30, room), *wrap(text, 30, room)])
