"""What rules version 2 corrects, and that version 1 matches keep their own rules."""

import hashlib
from itertools import permutations
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from engine import Match
from engine.cataclysm import GAME
from engine.cataclysm.content.grid import BY_NAME, NAMES
from engine.cataclysm.content.maps import generate
from engine.cataclysm.content.schema import Effect
from engine.cataclysm.content.terrain import terrain_of
from engine.cataclysm.game import Cataclysm
from engine.core.record import BadRecord
from engine.play.verification import verify
from engine.registry import edition
from tests.engine.cataclysm.support import Skirmish, land, who

RELEASED = Path(__file__).parents[3] / "data" / "release-0.1-cataclysm-match.json"


def in_a_row(tiles, version=None):
    """Zaphis is on e8, high enough to see past the nearer Hero."""
    heroes = [who(name, at) for name, at in zip(("sefa", "tova"), tiles, strict=True)]
    villain = who("zaphis", "e8", "thunderclap", will=9)
    return Skirmish(*heroes, villain=villain, mover=3, terrain=land(e8="2"), version=version)


@pytest.mark.parametrize("tiles", list(permutations(("f8", "g8"))))
def test_an_area_push_moves_the_farthest_first_whatever_the_seats(tiles):
    fight = in_a_row(tiles).play("gale")
    assert {tiles[seat]: fight.at(seat) for seat in (0, 1)} == {"f8": "i8", "g8": "j8"}


@pytest.mark.parametrize(("tiles", "ends"), [(("f8", "g8"), ["f8", "j8"]), (("g8", "f8"), ["j8", "i8"])])
def test_version_1_pushes_in_seat_order(tiles, ends):
    fight = in_a_row(tiles, version=1).play("gale")
    assert [fight.at(0), fight.at(1)] == ends


@pytest.mark.parametrize("tiles", list(permutations(("g8", "h8"))))
def test_an_area_pull_moves_the_nearest_first(tiles):
    content, fight = GAME.content(), in_a_row(tiles)
    pulling = [replace(each, effects=(Effect("pull", 2),)) for each in content.abilities]
    fight.rules = Cataclysm(replace(content, abilities=tuple(pulling)), GAME.settle_options({}), 2)
    fight.state = replace(fight.state, battle=replace(fight.battle, terrain=land(e8="3")))
    fight.play("thunderclap")
    assert {tiles[seat]: fight.at(seat) for seat in (0, 1)} == {"g8": "f8", "h8": "g8"}


@pytest.mark.parametrize(
    ("stored", "discounts", "text"),
    [(True, [0, 1, 2, 2, 3], "2 less at 12, 3 less at 18"), (False, [0, 1, 1, 1, 2], "2 less at 18")],
)
def test_a_match_keeps_the_willpower_discounts_that_it_began_with_and_its_card_tells_them(
    stored, discounts, text
):
    match = Match.loads(RELEASED.read_text()) if stored else Match.new("cataclysm", b"", plain=True)
    rules = match.edition.rules

    def paid(points):
        fight = Skirmish(
            who("davin", "a1", "starfall", will=9, willpower=points), villain=who("zaphis", "c1")
        )
        fight.rules = rules
        return 9 - fight.play("starfall zaphis")[0].will

    assert [paid(0) - paid(points) for points in (5, 6, 12, 17, 18)] == discounts
    (card,) = [card for card in GAME.cards(rules.content) if card.name == "Willpower"]
    assert card.text == f"Cards cost 1 less at 6, {text} points."


def lined_up(version):
    """A real match, walked to where Zaphis looks down from h11 on Heroes on i11 and j11, in seat order."""
    match = Match.begin(edition("cataclysm", {"map": "broken-crown"}, version=version), b"push")
    for seat, name in enumerate(("sefa", "maren", "tova", "zaphis")):
        match = match.play(seat, f"pick {name}")
    goals = [BY_NAME[name] for name in ("i11", "j11", "a1", "h11")]
    while True:
        seat, battle = match.waiting_on[0], match.state.battle
        if battle.phase == "action":
            if seat == 3 and all(battle.fighters[each].tile == goals[each] for each in (0, 1, 3)):
                return match
            tiles = [BY_NAME[each.token] for each in match.choices(seat, ("move",)).options]
            tile = min(
                [battle.fighters[seat].tile, *tiles],
                key=terrain_of(battle.terrain).walk(goals[seat]).__getitem__,
            )
            match = match.play(seat, f"move {NAMES[tile]}") if tile in tiles else match
        match = match.play(seat, match.default_action(seat))


@pytest.mark.parametrize(("version", "nearer"), [(1, "i11"), (2, "l11")])
def test_a_match_is_saved_finished_and_verified_under_its_own_push(version, nearer):
    match = Match.loads(lined_up(version).dumps()).play(3, "gale")
    assert [NAMES[fighter.tile] for fighter in match.state.battle.fighters[:2]] == [nearer, "m11"]
    while not match.outcome:
        match = match.play(match.waiting_on[0], match.advise(match.waiting_on[0], "easy"))
    exported = match.export("abcd")
    assert verify(exported).match.edition.rules.version == version
    relabelled = msgspec.json.decode(exported) | {"rules_version": 3 - version}
    with pytest.raises(BadRecord, match="Altered"):
        verify(msgspec.json.encode(relabelled))


def test_a_stored_match_generates_the_maps_that_it_always_did():
    """The digest is of the maps that 0.2 made from these seeds."""
    wilds = Match.loads(RELEASED.read_text()).edition.rules.settings.wilds
    maps = "".join(generate(wilds, seed) for seed in range(1, 13))
    assert hashlib.sha256(maps.encode()).hexdigest().startswith("37ae76d5a55d17c1")
    assert wilds != GAME.content().wilds
