from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

import images
from engine import Match
from engine.whisperer import GAME
from images import text as typeset
from images.painter import Focus
from images.registry import scene
from images.theme import GREEN, MARGIN, RED, TABLE
from images.whisperer import PAINTER, deck_picture
from images.whisperer.emblems import drawings, emblem_sprite
from images.whisperer.marks import Marks
from tests.engine.whisperer.support import CONTENT, devotion, duel, play, side

WIDE = "W" * 32


def pixels(picture):
    return Image.open(BytesIO(picture.data)).convert("RGB")


def where(image, colour):
    """A mask of the pixels that are about this colour."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, colour))
    return difference.convert("L").point(lambda level: 255 * (level < 8))


def assert_fits(picture):
    image = pixels(picture)
    left, top, right, bottom = ImageChops.invert(where(image, TABLE)).getbbox()
    assert image.width == 960 and len(picture.data) < 200_000 and 0 < len(picture.alt) <= 1024
    assert min(left, top, image.width - right, image.height - bottom) >= MARGIN - 6


@pytest.fixture
def cut_short(monkeypatch):
    """The texts that had to be cut to fit."""
    cut, fit = [], typeset.fit

    def recording(text, *arguments):
        fitted = fit(text, *arguments)
        cut.extend([text] if fitted != text else [])
        return fitted

    monkeypatch.setattr(typeset, "fit", recording)
    return cut


def test_every_card_has_an_emblem_of_its_own():
    cards = CONTENT.by_id.values()
    for motif, ornament in (card.emblem.split() for card in cards):
        assert motif in drawings()["motifs"] and ornament in drawings()["ornaments"]
    shapes = {emblem_sprite(card.emblem, card.element).getchannel("A").tobytes() for card in cards}
    assert len(shapes) == len(cards)


def test_an_emblem_that_has_gone_falls_back_to_the_sigil():
    assert emblem_sprite("lost ring", "fire").tobytes() == emblem_sprite("flame ring", "fire").tobytes()


def test_every_card_fits_whole_in_a_hand_and_on_the_table(cut_short):
    cards = [card.id for card in CONTENT.cards]
    for start in range(0, len(cards), 8):
        assert_fits(images.hand(duel(hand=" ".join(cards[start : start + 8])).view(0)))
    souls, constants = (
        [card.id for card in CONTENT.cards if card.kind == kind] for kind in ("soul", "constant")
    )
    for start in range(6):
        own, enemy = (" ".join(souls[n::12] + constants[n::12]) for n in (start, start + 6))
        assert_fits(images.board(duel(own, enemy).view(0)))
    assert cut_short == []


def test_the_fullest_table_fits_with_the_widest_names():
    army = "twinflame-duelist buried-colossus storm-hawk phoenix " * 2 + "watchmans-brazier " * 4
    match = play(
        duel(army, army, hand="featherstep battle-fury", life=130), "featherstep a1", "battle fury a1"
    )
    for each in (match, match.resign(1)):
        assert_fits(images.board(each.view(0), (WIDE, WIDE)))


def test_what_may_be_chosen_is_marked_on_its_own_side():
    match = duel("ash-hound", "iron-snail hermit-crab")
    words = ("attack", "a1")
    plain, marked = (
        where(pixels(images.board(match.view(0), (), focus)), GREEN)
        for focus in (None, Focus(words, match.choices(0, words)))
    )
    top_half = (0, 0, plain.width, plain.height // 2)
    assert plain.crop(top_half).getbbox() is None and marked.crop(top_half).getbbox()


def test_a_constant_that_can_be_used_differs_by_more_than_colour():
    def edge(match):
        image = pixels(images.board(match.view(0)))
        row = image.height - MARGIN - 80 - 10 - 31
        inside = ImageChops.invert(where(image.crop((0, row, 480, row + 1)), TABLE)).getbbox()[0]
        colour = image.getpixel((inside + 1, row))
        return sum(image.getpixel((inside + step, row)) == colour for step in range(8))

    match = duel("windmill")
    assert edge(match) >= 2 * edge(play(match, "use windmill")) > 0


def test_a_hand_marks_what_can_be_played_and_for_how_much():
    match = duel(hand="salamander kraken", total=devotion(2))
    picture = images.hand(match.view(0))
    assert picture.alt == "Your hand: Salamander (play for 2 with burst) and Kraken (cost 7)."
    green = where(pixels(picture), GREEN)
    assert (
        green.crop((0, 150, 480, green.height)).getbbox()
        and not green.crop((480, 150, 960, green.height)).getbbox()
    )
    assert "play for" not in images.hand(play(match, "end").view(0)).alt
    assert_fits(images.hand(Match.new("whisperer", b"", plain=True).view(0)))


def test_cards_tokens_and_starters_have_pictures_and_keywords_none(cut_short):
    for entry in GAME.cards(CONTENT)[::5]:
        picture = PAINTER.card(CONTENT, entry.key)
        assert (picture is None) == (entry.section in ("Keywords", "Other words"))
        if picture:
            assert_fits(picture)
            assert entry.name in picture.alt
    assert cut_short == []


@pytest.mark.parametrize("deck", [{}, {"spark": 99, "gone": 1}, dict.fromkeys(CONTENT.by_id, 3)], ids=len)
@pytest.mark.parametrize("title", ["", WIDE * 9, "@everyone\n🔥 مرحبا"], ids=len)
def test_a_deck_is_drawn_whatever_it_holds_and_is_called(deck, title):
    assert_fits(deck_picture(CONTENT, deck, title))


def test_the_marks_cover_the_last_turn_and_this_one_but_nothing_undone():
    match = duel("iron-snail hermit-crab", "ash-hound", foe=side("spark cinder-imp"))
    match = play(match, "end", "spark player", "cinder imp", "attack b1 a1", "end", "attack a2 b2").undo(0)
    marks = Marks(match.view(0).events)
    assert (marks.life, marks.played, marks.gone) == ([-2, 0], {1: ["spark", "cinder-imp"]}, ["ash-hound"])
    assert [piece.card for piece in marks.hurt] == ["iron-snail"]
    assert [piece.card for piece in marks.new if piece.slot] == ["cinder-imp"]
    unmarked = Match.restore(match.edition, b"", match.snapshot())
    assert images.board(unmarked.view(0)).data != images.board(match.view(0)).data


def test_an_inspected_soul_has_its_reach_marked_and_a_picture_of_its_own(cut_short):
    match = duel("iron-snail", "ash-hound-1 war-drum wraith")
    marked = {}
    for key in ("", "b1", "b2"):
        asked = replace(scene(match.view(None)), subject=key)
        marked[key] = where(pixels(PAINTER.board(asked)), RED).histogram()[255]
    assert marked[""] < marked["b1"] < marked["b2"]
    picture = PAINTER.detail(replace(scene(match.view(None)), subject="b1"))
    assert_fits(picture)
    assert picture.alt.endswith("Now 4/1.") and cut_short == []


def test_a_soul_in_stasis_is_never_drawn_with_less_than_no_health():
    def board(enemy):
        match = play(duel("sands-of-time", enemy, hand="nightshade"), "use sands of time b1", "nightshade b1")
        return images.board(match.view(None))

    assert board("hermit-crab") == board("hermit-crab-2")


def panel(match, seat=0):
    return PAINTER.panel(scene(match.view(seat)))


def test_the_panel_has_every_card_in_hand_whole_at_one_size(cut_short):
    cards = [card.id for card in CONTENT.cards]
    for start in range(0, len(cards), 6):
        held = cards[start : start + 6]
        picture = panel(duel("ash-hound", "iron-snail", hand=" ".join(held), deck=""))
        assert_fits(picture)
        assert all(CONTENT.by_id[card].name in picture.alt for card in held)
        assert pixels(picture).height == 1100
    assert cut_short == []


def test_the_panel_marks_what_can_be_played_and_never_shows_the_other_hand():
    def match(theirs):
        return duel(hand="salamander kraken", total=devotion(2), foe=side(theirs))

    green = where(pixels(panel(match("spark"))), GREEN).getbbox()
    assert green[2] < 480 and panel(match("spark")) == panel(match("kraken"))
    assert not where(pixels(panel(play(match("spark"), "end"))), GREEN).getbbox()


def test_set_up_shows_no_table_and_the_hand_once_there_is_one():
    match = Match.new("whisperer", b"")
    dealt = match.play(0, "deck fire")
    assert panel(match) is None and panel(dealt, 1) is None
    assert panel(dealt).alt.startswith("Your hand: ")
