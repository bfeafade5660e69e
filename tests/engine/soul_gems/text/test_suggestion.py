"""The blue button."""

import pytest

from engine.soul_gems.rules.state import Guardian
from tests.engine.soul_gems.support import position, rules, step

WAITING = {"new-pieces": "rest"}


@pytest.mark.parametrize(
    ("pieces", "sp", "likely"),
    [
        ("Qe5 Rh2 Ra8 Nf7", 300, "assault"),  # 22 damage to the King.
        ("Qe5 Rh2 Ra8 Nf7", 64, "summon"),  # One try each is 4%.
        ("Qd1 qd2", 300, "assault"),
        ("Qd1 qd2", 19, "summon"),  # One try is 21%.
        ("Qd1 pd2", 300, "summon"),
    ],
)
def test_a_strong_assault_on_the_king_or_a_queen_comes_before_a_summon(pieces, sp, likely):
    state = position(pieces, Guardian(0, sp))
    assert rules(WAITING).likely(state, (), step(state, "", WAITING)) == likely
