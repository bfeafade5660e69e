"""Whatever passes the check plays to an end, is put into words, and draws. PACK_SEEDS=300 tries more."""

from itertools import pairwise
from random import Random

import pytest

import images
from cogs.panel.state import PanelState
from engine.cataclysm import GAME
from engine.cataclysm.rules import events
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.risk import Fatal, risk
from engine.play.verification import verify
from images.cataclysm import PAINTER
from tests.engine.cataclysm.generated import Designer, positions
from tests.engine.generating import seeds
from tests.images.cataclysm.test_pictures import assert_clear_margins, opened
from tests.panels import NAMES, panel_of, parts_of, screen_of

LEVELS = ("normal", "random", "easy", "normal")


def look_around(match, rng, draws):
    """Down one branch of the tree, reading all that is shown on the way."""
    seat, rules, words = match.waiting_on[0], match.edition.rules, ()
    table = match.table(seat)
    assert match.describe(seat)
    assert all(rules.inspect(table, subject.key) for subject in rules.subjects(table))
    while (step := match.choices(seat, words)).options:
        rules.dangers(table, seat, words)
        for option in step.options:
            rules.forecast(table, seat, words, option)
        if draws:
            screen = screen_of(panel_of(match, seat, PanelState(words), guided=True))
            assert len(parts_of(screen)) <= 40
            for picture in screen.pictures:
                assert_clear_margins(opened(picture))
        words = (*words, rng.choice(step.options).token)
    assert match.parse(seat, " ".join(words)) == words and match.play_words(seat, words)
    if draws:
        assert_clear_margins(opened(images.hand(match.view(seat))))


def assert_warnings_held(played):
    """No ceiling is passed, and nobody falls who was told that it could not."""
    told, taken = {}, {}
    for before, after in pairwise(played):
        battle = before.state.battle
        if after.last_entry.action == "end":
            board = Board(before.edition.rules.settings, battle)
            told[battle.mover], taken[battle.mover] = (
                risk(board, battle.mover, board.occupied[battle.mover]),
                0,
            )
        for event in after.last_entry.events:
            if isinstance(event, events.Prayed):
                told.pop(event.who.seat, None)
            elif isinstance(event, events.Hit) and event.who.seat in told:
                taken[event.who.seat] += event.amount + event.absorbed
                assert taken[event.who.seat] <= told[event.who.seat].most
            elif isinstance(event, events.Defeated) and event.who.seat in told:
                assert told[event.who.seat].fatal is not Fatal.NEVER


@pytest.mark.parametrize("seed", seeds(2))
def test_a_generated_pack_plays_to_an_end_and_draws(seed):
    pack, rng = Designer(seed).pack(), Random(seed)
    assert_clear_margins(opened(PAINTER.pack(pack.content, pack.changes)))
    for card in rng.sample(GAME.cards(pack.content)[:15], 3):
        assert_clear_margins(opened(PAINTER.card(pack.content, card.key)))
    played = list(positions(pack, "hard" if seed % 40 == 39 else LEVELS[seed % len(LEVELS)], seed))
    for number, match in enumerate(rng.sample(played[:-1], 12)):
        look_around(match, rng, draws=number < 2)
    assert_warnings_held(played)
    assert all(line.text for line in played[-1].events(None))
    assert verify(played[-1].export(NAMES))
