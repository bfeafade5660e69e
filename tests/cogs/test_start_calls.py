"""M88: no message keeps Start once its lobby has ended."""

import pytest

from bot.service import moderation
from tests.mishaps.tables import write
from tests.world import labels


@pytest.mark.parametrize("end", ["leave", "abort", "expire", "start", "start from the call"])
async def test_m88_start_goes_with_the_lobby(world, end):
    post = await world.ask(world.alice, "play", game="soul-gems", opponent=world.bob)
    await world.press(world.bob, post, "Accept")
    call = world.channel.history()[-1]
    assert "Everyone is ready" in call.content and labels(call) == ["Start"]
    if end == "abort":
        await write(world, moderation.abort, 1, world.mod.id)
    elif end == "expire":
        await world.wait(days=4)
    else:
        await world.press(
            world.alice, call if "call" in end else post, "Leave" if end == "leave" else "Start"
        )
    now = {message.id: message for message in world.channel.history()}
    assert not any("Start" in labels(message) for message in now.values())
    assert ("has begun" if "call" in end else "This lobby is no longer open") in now[call.id].content
    assert world.sql("SELECT count(*) FROM questions") == [(0,)]
