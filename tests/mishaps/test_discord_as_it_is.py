"""M68, M77 and M78: an API that is down while the gateway is up, commands in DMs, and menus."""

import aiohttp
import pytest

from tests.mishaps.tables import duel, four, said, turn_of
from tests.world import answer, menus

pytestmark = pytest.mark.usefixtures("blank_boards")


@pytest.mark.parametrize("failure", [503, 429, 401, "no connection", "slow"])
async def test_m68_time_in_which_every_request_fails_is_given_back_though_no_post_is_due(
    world, monkeypatch, failure
):
    async def cannot_connect(_):
        raise aiohttp.ClientConnectionError

    await duel(world)
    await world.wait(hours=2)
    with monkeypatch.context() as patch:
        if failure == "no connection":
            patch.setattr(world.server.bot, "fetch_user", cannot_connect)
        elif failure == "slow":
            patch.setattr("bot.client._TOO_SLOW", 0)
        else:
            world.env.inject_error("*", "*", status=failure, times=2)
        for _ in range(2):
            await world.wait(hours=20)
    # When it ended is unknown, so the time up to the first good tick is given back too.
    await world.wait(hours=20)
    await world.wait(hours=9, minutes=59)
    assert await turn_of(world) == 1
    await world.wait(minutes=2)
    assert await turn_of(world) == 2


async def test_m68_a_refusal_is_an_answer_and_stops_no_clock(world):
    await duel(world)
    world.env.inject_error("GET", "/users/*", status=404, times=None)
    await world.wait(hours=12, minutes=1)
    assert await turn_of(world) == 2


async def test_m77_a_command_shows_in_dms_only_if_it_works_there(world):
    (synced,) = [each.json for each in world.env.http_requests if each.method == "PUT" and each.json]
    contexts = {command["name"]: command["contexts"] for command in synced}
    in_dms = {name for name, where in contexts.items() if where == [0, 1]}
    assert in_dms == {"turns", "help", "rules", "card", "deck", "settings", "away", "puzzle"}
    assert all(contexts[name] == [0] for name in contexts.keys() - in_dms)
    for command, options, expected in (
        ("turns", {}, "Nothing is waiting"),
        ("help", {}, "/play"),
        ("rules", {"game": "whisperer"}, "Whisperer"),
        ("card", {"name": "Ash Hound"}, "Ash Hound"),
        ("deck create", {"name": "Mine"}, "Mine"),
        ("settings", {}, "Time zone"),
        ("away", {"days": 1}, "away"),
    ):
        assert expected in answer(await world.alice.user.slash(command, **options)).content, command


async def test_m78_a_menu_that_opens_a_form_or_refuses_is_freed_and_otherwise_unchanged(world):
    lobby = await world.ask(world.alice, "play", game="soul-gems")
    stored = world.env.backend.get_message(world.channel.id, lobby.id)
    # As a lobby that was posted by 0.2 has it.
    old_menu, value = menus(stored)[0], "form="
    old_menu["options"].append({"label": "Change several at once…", "value": value})
    menu = old_menu["custom_id"]
    before = stored.content, stored.components
    assert (await world.select(world.alice, lobby, [value], menu)).modal and stored.edited_timestamp
    refusal = answer(await world.select(world.bob, lobby, [value], menu))
    assert refusal.ephemeral and "Only whoever opened" in refusal.content
    assert (stored.content, stored.components) == before


@pytest.mark.parametrize(("status", "is_told"), [(403, True), (404, False)], ids=["refused", "has left"])
async def test_m78_someone_who_cannot_be_added_to_their_teams_thread_is_told(world, status, is_told):
    world.env.inject_error("PUT", f"/channels/*/thread-members/{world.bob.id}", status=status, code=50001)
    await four(world)
    told = [
        actor
        for actor in (world.alice, world.bob, world.carol, world.dave)
        if any("would not let me add you" in ping for ping in world.pings(actor))
    ]
    assert told == ([world.bob] if is_told else []) and ("**Notes**" in await said(world)) == is_told
    assert world.carol.id in world.env.backend.get_channel(world.channel.threads[-1].id).thread_members
