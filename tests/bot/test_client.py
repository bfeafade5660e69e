"""The client's own handling of events and of syncing commands."""

import pytest

from bot import create_bot
from bot.errors import Refusal, SetupProblem


async def test_an_event_that_the_database_refuses_is_a_warning_and_any_other_failure_an_error(caplog):
    for failure in (Refusal("I am restarting."), KeyError("unforeseen")):
        try:
            raise failure
        except Exception:
            await create_bot({}).on_error("on_shard_ready")
    assert [record.levelname for record in caplog.records if "on_shard_ready" in record.message] == [
        "WARNING",
        "ERROR",
    ]


async def test_commands_are_synced_only_when_they_change(world):
    def syncs():
        return sum(
            request.method == "PUT" and "commands" in request.path and bool(request.json)
            for request in world.env.http_requests
        )

    await world.restart()
    assert syncs() == 1
    world.sql("UPDATE facts SET value = 'other' WHERE key = 'synced commands'")
    await world.restart()
    assert syncs() == 2


async def test_a_development_server_that_has_not_invited_the_bot_is_named(world):
    world.server.bot.settings.dev_guild_id = 1234
    world.env.inject_error("PUT", "/applications/*/guilds/1234/commands", status=403, code=50001)
    with pytest.raises(SetupProblem, match=r"DEV_GUILD_ID.*oauth2"):
        await world.restart()
