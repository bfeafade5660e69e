"""The shortcuts that the searches share."""

from random import Random

import pytest

from engine.core.act import Act
from engine.whisperer.rules.actions import End
from engine.whisperer.rules.ceiling import most_damage
from engine.whisperer.rules.legal import legal_actions
from engine.whisperer.rules.lethal import payments
from engine.whisperer.rules.lookahead import face_down, likeness
from tests.engine.whisperer.support import crowded_duel, devotion, duel, play


@pytest.mark.parametrize(
    ("position", "most"),
    [
        ({"own": "dragonfly ash-hound war-drum"}, 10),
        ({"own": "dragonfly", "hand": "featherstep"}, 8),
        ({"hand": "ash-hound cinder-imp spark"}, 4),
        ({"hand": "ash-hound compass-rose"}, 3),
        ({"hand": "spark fireball", "total": devotion(1)}, 2),
        # The Seed raises the total to 1, which the Windmill then refills.
        ({"own": "windmill", "hand": "dandelion-seed thunderbolt", "total": devotion(0)}, 4),
    ],
)
def test_the_ceiling_is_exact_where_nothing_stands_in_the_way(position, most):
    match = duel(**position)
    assert most_damage(match.edition.rules.field(match.state)) == most


def test_no_turn_takes_more_than_the_ceiling_at_any_point_in_it():
    reached = 0
    for seed in range(300):
        rng = Random(seed)
        match = crowded_duel(rng, most=4, hand=5)
        rules, state, least = match.edition.rules, face_down(match.state), float("-inf")
        while state.turn == match.turn and not state.is_over:
            field = rules.field(state)
            least = max(least, state.sides[1].life - most_damage(field))
            state = rules.after(
                state, rng.choice(legal_actions(field, payments) or [End()]), Act.imagined(rng)
            )
            assert state.sides[1].life >= least, seed
        reached += state.sides[1].life == least < match.state.sides[1].life
    assert reached > 20


def test_positions_are_alike_only_if_the_order_alone_differs():
    match = duel("kraken kraken", "iron-snail walking-mountain elder-oak", hand="spark spark")

    def after(*actions):
        return likeness(play(match, *actions).state)

    assert after("spark b1", "spark b2") == after("spark b2", "spark b1") != after("spark b1", "spark b3")
