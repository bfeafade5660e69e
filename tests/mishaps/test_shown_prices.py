"""What is charged was shown (M84)."""

import pytest
from msgspec.structs import replace

from bot.service.matches.stored import load
from bot.service.turns import panel
from engine import recommended
from engine.soul_gems.rules.state import Guardian
from tests.engine.soul_gems.support import pieces, position
from tests.mishaps.tables import duel, person, write
from tests.support import match_at

pytestmark = pytest.mark.usefixtures("blank_boards")


@pytest.mark.parametrize(("sp", "is_played"), [(22, True), (18, False)])
async def test_m84_summons_picked_together_are_played_at_once_only_at_the_prices_shown(world, sp, is_played):
    """The menu shows a queen for 14 SP and a knight for 8 SP."""
    actor, _ = await duel(world)
    seat = (await world.stored()).seat_of(actor.id).seat
    state = replace(position(white=Guardian(20, sp), turn=1), white_seat=seat)

    def pick(tx):
        stored = load(tx, 1)
        stored.row.snapshot = match_at("soul-gems", state, recommended("soul-gems")).snapshot()
        press = panel.Press(
            person(actor), world.guild.id, 1, seat, stored.seat_of(actor.id).decision, "muster"
        )
        return panel.pick(tx, press, ["Qd1", "Ng1"], None, False)

    data = await write(world, pick)
    assert pieces((await world.stored()).match.state) == ({"Qd1", "Ng1"} if is_played else set())
    assert data.words == (() if is_played else ("muster", "Qd1", "Ng1"))
