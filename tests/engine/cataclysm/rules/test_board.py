"""Paths, reach, sight and maps."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from engine import IllegalAction, Match
from engine.cataclysm import GAME
from engine.cataclysm.content.grid import BY_NAME, NAMES, TILES
from engine.cataclysm.content.maps import flaws, generate
from engine.cataclysm.content.terrain import Terrain
from tests.engine.cataclysm.support import Skirmish, land, who

HALF = Fraction(1, 2)


def rugged(rng):
    return "".join(rng.choices(".123#", (10, 3, 2, 1, 1), k=225))


def height(symbols, tile):
    return ".123".index(symbols[tile])


def neighbours(symbols, tile):
    x, y = tile % 15, tile // 15
    spots = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
    return [15 * b + a for a, b in spots if 0 <= a < 15 and 0 <= b < 15 and symbols[15 * b + a] != "#"]


def plain_search(symbols, origin, barred=()):
    costs, changed = {origin: 0}, [origin]
    while changed:
        tile = changed.pop(0)
        for to in neighbours(symbols, tile):
            cost = costs[tile] + 1 + abs(height(symbols, to) - height(symbols, tile))
            if to not in barred and cost < costs.get(to, 999):
                costs[to] = cost
                changed.append(to)
    return costs


def slow_sight(symbols, origin, target, occupied):
    """C18 word for word: the line is clipped against each tile's square, in fractions."""
    x0, y0, dx, dy = origin % 15, origin // 15, target % 15 - origin % 15, target // 15 - origin // 15
    corners = {}
    for tile in TILES:
        x, y = tile % 15 - x0, tile // 15 - y0
        if tile in (origin, target) or not (min(0, dx) <= x <= max(0, dx) and min(0, dy) <= y <= max(0, dy)):
            continue
        spans = [sorted(((at - HALF) / run, (at + HALF) / run)) for at, run in ((x, dx), (y, dy)) if run]
        enters, leaves = max(span[0] for span in spans), min(span[1] for span in spans)
        nearest = Fraction(x * dx + y * dy, dx * dx + dy * dy)
        line = height(symbols, origin) * (1 - nearest) + height(symbols, target) * nearest + HALF
        blocks = symbols[tile] != "#" and height(symbols, tile) + (tile in occupied) > line
        if enters < leaves and blocks:
            return False
        if enters == leaves:
            corners.setdefault(enters, []).append(blocks)
    assert all(len(pair) == 2 for pair in corners.values())
    return not any(map(all, corners.values()))


def sees(origin, target, *occupied, **tiles):
    return not Terrain(land(**tiles)).blockers(
        BY_NAME[origin], BY_NAME[target], [BY_NAME[at] for at in occupied]
    )


def test_c15_sides_start_in_opposite_corners():
    match = Match.new("cataclysm", b"corners", plain=True)
    for seat in match.seats:
        match = match.play(seat, match.default_action(seat))
    tiles = [NAMES[fighter.tile] for fighter in match.state.battle.fighters]
    assert sorted(tiles[:3]) == ["a1", "a2", "b1"] and tiles[3] == "o15"


def test_c15_a_chasm_cannot_be_entered():
    fight = Skirmish(who("davin", "a1", "blink", will=9), terrain=land(b1="#"))
    for action in ("move b1", "blink b1"):
        with pytest.raises(IllegalAction, match="b1 is a chasm"):
            fight.play(action)
    assert fight.play("move c1")[0].will == 9 - 4


@pytest.mark.parametrize(
    ("start", "end", "cost"), [(".", ".", 1), (".", "1", 2), (".", "2", 3), (".", "3", 4), ("3", ".", 4)]
)
def test_c16_a_step_costs_one_plus_the_difference_in_height(start, end, cost):
    assert (
        Skirmish(who("davin", "a1", will=9), terrain=land(a1=start, b1=end)).play("move b1")[0].will
        == 9 - cost
    )


def test_c16_paths_are_orthogonal_cross_allies_but_not_enemies_and_end_on_free_tiles():
    def fight():
        return Skirmish(who("davin", "e5", will=4), who("nyx", "f5"), villain=who("baruka", "d5"))

    assert fight().play("move f6")[0].will == 2
    assert fight().play("move g5")[0].will == 2
    assert fight().play("move c5")[0].will == 0
    with pytest.raises(IllegalAction, match="Nyx stands on f5"):
        fight().play("move f5")
    with pytest.raises(IllegalAction, match="path to b5 costs 5 Will; you have 4"):
        fight().play("move b5")


def test_c16_an_enemy_can_bar_the_only_way():
    fight = Skirmish(who("davin", "a1", will=9), villain=who("baruka", "a2"), terrain=land(b1="#"))
    assert "move" not in fight.tokens()
    with pytest.raises(IllegalAction, match="Enemies bar every path"):
        fight.play("move a3")


@pytest.mark.parametrize("seed", range(25))
def test_c16_path_costs_match_a_plain_search(seed):
    rng = Random(seed)
    symbols, budget = rugged(rng), rng.randrange(25)
    origin, *barred = rng.sample([tile for tile in TILES if symbols[tile] != "#"], 4)
    terrain = Terrain(symbols)
    costs = terrain.paths(origin, budget, barred)
    assert costs == {
        tile: cost for tile, cost in plain_search(symbols, origin, barred).items() if cost <= budget
    }
    for tile, cost in costs.items():
        route = terrain.route(costs, tile)
        steps = list(pairwise(route))
        assert route[0] == origin and all(to in neighbours(symbols, at) for at, to in steps)
        assert sum(1 + abs(height(symbols, at) - height(symbols, to)) for at, to in steps) == cost


def test_c17_reach_adds_the_climb_and_nothing_downhill():
    terrain = Terrain(land(b1="3", d4="1"))
    assert terrain.reach_needed(BY_NAME["a1"], BY_NAME["b1"]) == 4
    assert terrain.reach_needed(BY_NAME["b1"], BY_NAME["a1"]) == 1
    assert terrain.reach_needed(BY_NAME["a1"], BY_NAME["d4"]) == 7


def test_c18_examples():
    assert sees("a1", "c1")
    assert not sees("a1", "c1", b1="1")
    assert not sees("a1", "c1", "b1")
    assert sees("a1", "e1", a1="3", c1="1")
    assert sees("a1", "c1", b1="#")
    assert sees("a1", "b2", a2="3")
    assert not sees("a1", "b2", "b1", a2="1")
    assert sees("a1", "c1", a1="1", b1="1"), "a tile level with the line is not above it"


@pytest.mark.parametrize("seed", range(10))
def test_c18_sight_matches_a_slow_exact_reference_and_is_symmetric(seed):
    rng = Random(seed)
    symbols = rugged(rng)
    terrain, standable = Terrain(symbols), [tile for tile in TILES if symbols[tile] != "#"]
    verdicts = set()
    for _ in range(120):
        origin, target = rng.sample(standable, 2)
        occupied = rng.sample(standable, 12)
        clear = not terrain.blockers(origin, target, occupied)
        assert clear == slow_sight(symbols, origin, target, occupied), (NAMES[origin], NAMES[target])
        assert clear == (not terrain.blockers(target, origin, occupied))
        verdicts.add(clear)
    assert verdicts == {True, False}


def test_c18_an_area_spares_whoever_the_caster_cannot_see():
    heroes = who("davin", "e5"), who("nyx", "e7")
    fight = Skirmish(*heroes, villain=who("zaphis", "a5", "fireball", will=9), mover=3, terrain=land(c6="1"))
    fight.play("fireball e5")
    assert (fight[0].hp, fight[1].hp) == (56, 60)


@pytest.mark.parametrize(
    ("at", "tiles", "reason"),
    [
        ("f1", {}, "Zaphis on f1 is out of reach: 5 tiles away, and Spark has Reach 4"),
        ("d1", {"d1": "2"}, "too high: 3 tiles away and 2 levels of height need 5, and Spark has Reach 4"),
        ("d1", {"c1": "1"}, "no sight of Zaphis on d1: the hill on c1 blocks"),
        ("a3", {}, "no sight of Zaphis on a3: Nyx on a2 blocks"),
        ("b2", {"b1": "3"}, "the peak on b1 and Nyx on a2 block"),
    ],
)
def test_a_refused_target_names_reach_height_or_the_blocking_tile(at, tiles, reason):
    fight = Skirmish(
        who("davin", "a1", "spark", will=9),
        who("nyx", "a2"),
        villain=who("zaphis", at),
        terrain=land(**tiles),
    )
    for action in ("spark", "spark zaphis", f"spark {at}"):
        with pytest.raises(IllegalAction, match=reason):
            fight.play(action)


@pytest.mark.parametrize(
    "symbols",
    [
        *(drawn.symbols for drawn in GAME.content().maps),
        *(generate(GAME.content().wilds, seed) for seed in range(40)),
    ],
    ids=lambda _: "map",
)
def test_c23_maps_have_every_terrain_connect_their_corners_and_leave_no_perch_untouchable(symbols):
    assert set(symbols) == set(".123#") and len(symbols) == 225
    reached = plain_search(symbols, 0)
    assert {BY_NAME[name] for name in ("a2", "b1", "o15")} <= set(reached)
    assert len(reached) == 225 - symbols.count("#")
    for tile in reached:
        assert any(abs(height(symbols, tile) - height(symbols, to)) <= 1 for to in neighbours(symbols, tile))


def test_the_map_option_chooses_the_map_and_a_seed_fixes_a_generated_one():
    def terrain(seed, choice):
        return Match.new("cataclysm", seed, {"map": choice}, plain=True).state.battle.terrain

    for drawn in GAME.content().maps:
        assert terrain(b"a", drawn.id) == drawn.symbols
    assert terrain(b"a", "generated") == terrain(b"a", "generated") != terrain(b"b", "generated")
    assert (
        len({Match.new("cataclysm", bytes([seed]), plain=True).state.battle.map_name for seed in range(30)})
        == 4
    )


def test_c17_a_burst_needs_reach_for_height_too():
    """Whirlwind has Reach 2: an adjacent hill needs 2, and an adjacent mountain 3."""
    heroes, villain = (who("sefa", "d5"), who("tova", "f5")), who("baruka", "e5", "whirlwind", will=4)
    fight = Skirmish(*heroes, villain=villain, mover=3, terrain=land(d5="1", f5="2")).play("whirlwind")
    assert (fight[0].hp, fight[1].hp) == (55, 60)


def test_c23_a_mountain_among_ground_is_an_untouchable_perch():
    assert list(flaws(land(h8="2"))) == [("sheer", [BY_NAME["h8"]])]
    assert not any(flaws(land(h8="2", h9="1")))
