from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.tournament import Format, next_round, rounds_needed, standings
from tests.bot.tournament.seasons import (
    DUEL,
    WON,
    decided,
    imbalance,
    meetings,
    played,
    sides_of,
    tables,
    written,
)

SWISS = Format.SWISS


def every_way_to_pair(entrants):
    if not entrants:
        yield []
        return
    first, *rest = entrants
    for other in rest:
        for pairs in every_way_to_pair([each for each in rest if each != other]):
            yield [frozenset((first, other)), *pairs]


def must_have(entrant, history):
    """The side that an entrant cannot be denied without a third in a row, or a lead of three."""
    sides = sides_of(entrant, history)
    if abs(2 * sum(sides) - len(sides)) > 1:
        return 2 * sum(sides) < len(sides)
    return 1 - sides[-1] if sides[-2:] in ([0, 0], [1, 1]) else None


def test_the_top_half_opens_against_the_bottom_half_on_alternate_sides():
    assert tables(next_round(SWISS, DUEL, range(1, 10), [])) == [
        ((1,), (5,)),
        ((6,), (2,)),
        ((3,), (7,)),
        ((8,), (4,)),
        ((9,),),
    ]


def test_winners_meet_winners_and_everyone_changes_sides():
    history = written("1>5 6<2 3>7 8<4")
    assert set(tables(next_round(SWISS, DUEL, range(1, 9), history))) == {
        ((4,), (1,)),
        ((2,), (3,)),
        ((5,), (8,)),
        ((7,), (6,)),
    }


def test_the_bye_passes_over_those_who_have_had_a_point_for_nothing():
    history = written("1>4 2>3! 5", "1>2 4>5 3")
    # 2, 3, 4 and 5 have a point each, but only 4 played for it.
    assert next_round(SWISS, DUEL, [1, 4, 2, 3, 5], history)[-1].sides == ((4,),)


@settings(max_examples=60)
@given(st.integers(2, 9), st.integers().map(Random))
def test_each_round_is_the_best_of_all_ways_to_pair_it_as_people_come_and_go(count, rng):
    history = []
    for _ in range(6):
        entrants = [each for each in range(count) if rng.random() < 0.85]
        pairings = next_round(SWISS, DUEL, entrants, history)
        if len(entrants) < 2:
            assert pairings == []
            continue
        assert sorted(each for pairing in pairings for each in pairing.entrants) == entrants
        table = [row for row in standings(SWISS, entrants, history) if not row.is_out]
        scores = sorted({row.points for row in table})
        level = {row.entrant: scores.index(row.points) for row in table}
        met, byes = Counter(meetings(history)), Counter(p.entrants[0] for p in history if p.is_bye)
        upwards = [row.entrant for row in reversed(table)]

        def faults(pairs, bye, met=met, byes=byes, upwards=upwards, level=level, history=history):
            return (
                byes[bye],
                sum(met[pair] for pair in pairs),
                -len(sides_of(bye, history)),
                bye is not None and upwards.index(bye),
                sum(must_have(a, history) == must_have(b, history) is not None for a, b in pairs),
                sum((level[a] - level[b]) ** 2 for a, b in pairs),
            )

        fewest = min(
            faults(pairs, bye)
            for bye in (entrants if len(entrants) % 2 else [None])
            for pairs in every_way_to_pair([each for each in entrants if each != bye])
        )
        bye = pairings[-1].entrants[0] if pairings[-1].is_bye else None
        assert faults(meetings(pairings), bye) == fewest
        history += decided(pairings, rng)


@pytest.mark.parametrize("count", [12, 16, 17, 33])
def test_a_season_has_no_repeat_no_second_bye_and_even_sides(count):
    for seed in range(5):
        history = played(SWISS, DUEL, range(count), Random(seed), rounds=6)
        assert len(set(meetings(history))) == 6 * (count // 2)
        assert len({pairing.entrants for pairing in history if pairing.is_bye}) == 6 * (count % 2)
        for entrant in range(count):
            sides = "".join(map(str, sides_of(entrant, history)))
            assert imbalance(entrant, history) <= 2 and "000" not in sides and "111" not in sides


def test_sixteen_have_one_perfect_score_after_four_rounds():
    history = played(
        SWISS, DUEL, range(16), Random(0), rounds_needed(SWISS, DUEL, 16), results=[WON, WON[::-1]]
    )
    assert Counter(row.points for row in standings(SWISS, range(16), history)) == {
        4: 1,
        3: 4,
        2: 6,
        1: 4,
        0: 1,
    }


def test_the_largest_field_with_every_kind_of_result_can_be_weighed():
    rng, history = Random(0), []
    for number in range(1, 10):
        order = rng.sample(range(255), 254)
        (table,) = written("1>2")
        history += decided(
            [
                replace(table, round=number, sides=((a,), (b,)), results=())
                for a, b in zip(order[::2], order[1::2], strict=True)
            ],
            rng,
        )
    pairings = next_round(SWISS, DUEL, range(255), history)
    assert len(pairings) == 128 and not set(meetings(pairings)) & set(meetings(history))


@pytest.mark.parametrize(
    ("shape", "entrants", "cause"), [(DUEL, [1, 2, 1], "listed twice"), ((2, 2), [1, 2], r"not \(2, 2\)")]
)
def test_a_wrong_argument_is_named(shape, entrants, cause):
    with pytest.raises(ValueError, match=cause):
        next_round(SWISS, shape, entrants, [])
