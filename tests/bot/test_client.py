"""The client's own handling of events."""

from bot import create_bot
from bot.errors import Refusal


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
