"""Some releases of OpenSkill raise both ratings on a draw, so `make floors` runs this too."""

import pytest

from tests.mishaps.tables import duel


async def test_a_rated_draw_between_newcomers_leaves_their_skill_as_it_was_and_more_certain(world):
    await duel(world, turn=3)
    await world.ask(world.alice, "match draw")
    await world.press(world.bob, await world.last_post(), "Accept the draw")
    rows = world.sql("SELECT draws, mu, sigma FROM ratings")
    assert [(draws, mu) for draws, mu, _ in rows] == [(1, pytest.approx(25))] * 2
    assert all(sigma < 25 / 3 for *_, sigma in rows)
