"""Nobody loses to a clock that they could not see."""

import discord
import pytest

from tests.mishaps.tables import duel, four, ratings, said, turn_of
from tests.mishaps.test_clocks import is_due_in
from tests.mishaps.test_real_discord import thread_in

pytestmark = pytest.mark.usefixtures("blank_boards")

MEMBERS = "/guilds/*/members/*"


async def members_only(world):
    """A channel that takes a role to see. No event tells the bot of someone who gains or loses that."""
    role = world.guild.create_role("club")
    for actor in (world.alice, world.bob):
        set_roles(world, actor, role)
    await world.set_access(world.channel, world.guild.me, view_channel=True)
    await world.set_access(world.channel, role, view_channel=True)
    await world.set_access(world.channel, world.guild.default_role, view_channel=False)
    return role


def set_roles(world, actor, *roles):
    world.env.backend.get_member(world.guild.id, actor.id).role_ids = [role.id for role in roles]


@pytest.mark.parametrize(("pace", "hours"), [("12h", 12), ("2d+6h", 48)])
async def test_a_player_who_silently_loses_sight_is_not_timed_out_and_gets_the_turn_afresh(
    world, pace, hours
):
    role = await members_only(world)
    actor, _ = await duel(world, pace=pace)
    await world.ask(actor, "settings", reminders="off")
    set_roles(world, actor)
    for _ in range(3):
        await world.wait(days=4)
    assert await turn_of(world) == 1
    assert (await said(world)).count(f"{actor.name} cannot see this match's channel") == 1
    set_roles(world, actor, role)
    await world.wait(hours=1)
    assert f"{actor.mention} **Soul Gems #1**: It is your turn" in (await world.last_post()).content
    assert world.clock.stamp(hours=hours) in (await world.last_post()).content
    await world.wait(hours=hours)
    stored = await world.stored()
    assert stored.row.turn == 2 or stored.row.result


async def test_shutting_a_player_out_stops_their_clock_at_once_and_tells_the_moderators_and_them(world):
    mods = world.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
    bystanders = world.guild.create_role("bystanders")
    actor, _ = await duel(world)
    await world.wait(hours=11)
    await world.set_access(world.channel, actor, view_channel=False)
    told, by_dm = (body for _, body in world.sent() if "cannot see" in (body.get("content") or ""))
    told, by_dm = sorted((told, by_dm), key=lambda body: " in <#" in body["content"])
    owner = world.server.bot.get_guild(world.guild.id).owner_id
    assert list(map(int, told["allowed_mentions"]["users"])) == [owner]
    assert list(map(int, told["allowed_mentions"]["roles"])) == [mods.id]
    assert (
        told["content"].startswith(f"<@&{mods.id}> <@{owner}> ") and str(bystanders.id) not in told["content"]
    )
    assert "<@" not in by_dm["content"]
    await world.set_access(world.channel, actor)
    await world.wait()
    assert await is_due_in(world, hours=12)


async def test_a_reminder_that_its_player_cannot_see_stops_their_clock(world):
    await members_only(world)
    actor, _ = await duel(world)
    set_roles(world, actor)
    await world.wait(hours=9)
    assert "cannot see" in await said(world)


async def test_nobody_is_timed_out_while_discord_cannot_say_who_sees_the_match(world):
    await duel(world)
    world.env.inject_error("GET", MEMBERS, status=403, code=50001, times=None)
    await world.wait(hours=13)
    assert await turn_of(world) == 1
    world.env.backend.faults.clear()
    await world.wait(minutes=1)
    assert await turn_of(world) == 2


async def test_leaving_the_server_dodges_no_result_but_there_are_three_days_to_return(world):
    gone, stayer = await duel(world, turn=3, pace="2d+6h")
    world.guild.remove_member(gone)
    await world.wait(days=3)
    assert (
        f"has left the server, so their clock is stopped. They give up the seat {world.clock.stamp(days=3)}"
        in (await said(world))
    )
    await world.wait(days=2, hours=23)
    assert ratings(world) == {}
    await world.wait(hours=1)
    assert ratings(world) == {stayer.name: (1, 0, 0), gone.name: (0, 0, 1)}
    assert (await world.stored()).row.ending == "resignation"


async def test_someone_who_returns_in_time_plays_on(world):
    gone, _ = await duel(world, turn=3)
    world.guild.remove_member(gone)
    await world.wait(hours=12)
    world.guild.add_member(gone.user)
    await world.wait(days=3)
    assert await is_due_in(world, hours=12)


async def test_a_leaver_keeps_the_seat_while_the_match_is_paused(world):
    gone, _ = await duel(world, turn=3)
    world.guild.remove_member(gone)
    await world.wait(hours=12)
    await world.ask(world.mod, "admin pause", match="1")
    await world.wait(days=4)
    assert (await world.stored()).row.stage == "live"


async def test_whoever_takes_the_seat_of_someone_shut_out_has_a_clock(world):
    await four(world)
    await world.set_access(world.channel, world.bob, view_channel=False)
    assert (await world.stored()).seats[1].since is None
    await world.hand_on(world.mod, world.carol, command="admin substitute", seat=2)
    assert (await world.stored()).seats[1].since is not None


async def test_someone_taken_out_of_a_private_thread_cannot_see_its_match(world):
    thread = await thread_in(world, world.channel, private=True)
    await world.begin_turn(where=thread, pace="12h")
    for actor in (world.alice, world.bob):
        world.env.backend.add_thread_member(thread.id, actor.id)
    await world.wait(hours=12)
    actor, _ = await world.awaited()
    world.env.backend.remove_thread_member(thread.id, actor.id)
    await world.wait(hours=12)
    assert await turn_of(world) == 2
    assert f"{actor.name} cannot see" in thread.last_message.content


async def test_a_player_under_discords_timeout_keeps_their_bank_and_is_called_when_it_ends(world):
    muted, _ = await duel(world, turn=3, pace="2d+6h")
    member = world.env.backend.get_member(world.guild.id, muted.id)
    member.timed_out_until = "2999-01-01T00:00:00+00:00"
    for _ in range(2):
        await world.wait(days=4)
    assert await turn_of(world) == 3 and (await world.stored()).row.stage == "live"
    assert (await said(world)).count(f"{muted.name} cannot play in this server just now") == 1
    member.timed_out_until = "2000-01-01T00:00:00+00:00"
    await world.wait(hours=1)
    assert f"{muted.mention} **Soul Gems #1**: It is your turn" in (await world.last_post()).content
