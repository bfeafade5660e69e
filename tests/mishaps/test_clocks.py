"""A clock runs only while its player knows, and can play."""

import pytest

from bot.doctor import examine
from bot.service.clocks import outages
from engine.core.dice import seed_hash
from tests.mishaps.tables import (
    MESSAGES,
    duel,
    four,
    invite_bot,
    open_reaction,
    ratings,
    remove_bot,
    said,
    seat,
    turn_of,
)
from tests.world import labels

pytestmark = pytest.mark.usefixtures("blank_boards")


def reminders(world, actor):
    return [text for text in world.pings(actor) if "reminder" in text]


async def is_due_in(world, **span):
    """Whether the turn is timed out then, and not a minute sooner."""
    turn = await turn_of(world)
    world.clock.jump(**span)
    await world.wait(minutes=-1)
    early = await turn_of(world) != turn
    await world.wait(minutes=1)
    return not early and await turn_of(world) == turn + 1


@pytest.mark.parametrize("cause", ["removed", "unavailable", "permission"])
async def test_clocks_stop_when_the_table_is_out_of_reach_though_no_post_has_failed(world, cause):
    actor, _ = await duel(world)
    await world.wait(hours=9)
    assert len(reminders(world, actor)) == 1
    if cause == "removed":
        await remove_bot(world)
    elif cause == "unavailable":
        world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
        await world.env.settle()
    else:
        await world.set_access(world.channel, world.guild.me, view_channel=False)
    await world.wait(hours=4)
    assert await turn_of(world) == 1
    await (world.set_access(world.channel, world.guild.me) if cause == "permission" else invite_bot(world))
    assert await is_due_in(world, hours=3)
    assert len(reminders(world, actor)) == 2


async def test_posts_resume_the_moment_that_the_bot_is_invited_back(world):
    _, waiter = await duel(world)
    await remove_bot(world)
    await world.pass_turn()
    await world.wait(hours=4)
    assert waiter.mention not in (await world.last_post()).content
    await invite_bot(world)
    assert f"{waiter.mention} your turn" in (await world.last_post()).content
    assert await is_due_in(world, hours=12)


@pytest.mark.parametrize("fate", ["deleted", "locked"])
async def test_a_player_whose_thread_is_lost_is_pinged_in_a_new_one_at_once(world, fate):
    actor, _ = await duel(world)
    old = await world.place()
    if fate == "deleted":
        world.env.backend.delete_channel(old.id)
    else:
        world.env.inject_error("POST", f"/channels/{old.id}/messages", status=403, code=160005, times=None)
        world.env.backend.get_channel(old.id).thread_metadata.locked = True
        world.env.backend.announce_channel_update(old.id)
    await world.env.settle()
    post = await world.last_post()
    assert post.channel.id != old.id and actor.mention in post.content and "Play" in labels(post)


async def test_clocks_stop_while_discord_fails_every_post(world):
    actor, _ = await duel(world)
    world.env.inject_error("POST", MESSAGES, status=503, times=None)
    await world.wait(hours=9)
    for _ in range(3):
        await world.wait(minutes=1)
    await world.wait(hours=20)
    assert "clocks are stopped" in (await world.ask(actor, "turns")).content
    world.env.backend.faults.clear()
    await world.wait(minutes=5)
    assert "reminder" in (await world.last_post()).content
    assert await is_due_in(world, hours=2, minutes=57)


async def test_a_clock_does_not_stay_stopped_because_the_refused_post_is_no_longer_wanted(world):
    actor, _ = await duel(world)
    world.env.inject_error("POST", MESSAGES, status=403, code=50013, times=None)
    await world.ask(actor, "match substitute", to=world.carol)
    await world.wait(days=4)
    world.env.backend.faults.clear()
    for _ in range(2):
        await world.wait(hours=1)
    await world.wait(hours=12)
    assert await turn_of(world) == 2


async def test_an_outage_is_given_back_though_a_pause_comes_before_the_next_tick(world):
    await duel(world)
    await world.wait(hours=2)
    await world.server.bot.on_shard_disconnect(0)
    world.clock.jump(hours=13)
    await world.server.bot.on_shard_resumed(0)
    for command in ("admin pause", "admin resume"):
        await world.ask(world.mod, command, match="1")
    assert await is_due_in(world, hours=10)


async def test_an_outage_is_given_back_though_the_first_tick_after_it_fails(world, monkeypatch, caplog):
    await duel(world)
    await world.wait(hours=2)
    await world.server.bot.on_shard_disconnect(0)
    world.clock.jump(hours=13)
    await world.server.bot.on_shard_resumed(0)
    with monkeypatch.context() as patch:
        patch.setattr(outages, "note_alive", lambda *_, **__: 1 / 0)
        await world.app.tick()
    assert "A tick failed" in caplog.text
    caplog.clear()
    assert await is_due_in(world, hours=10)


async def start_once_with_the_clock_out(world, days):
    for step in (days, -days):
        world.clock.jump(days=step)
        await world.restart()


async def test_a_start_with_the_clock_a_year_ahead_leaves_no_deadline_in_that_future(world):
    await duel(world)
    await start_once_with_the_clock_out(world, 365)
    await world.pass_turn()
    assert world.clock.stamp(hours=12) in (await world.last_post()).content
    assert await is_due_in(world, hours=12)


@pytest.mark.parametrize("days", [365, -365])
async def test_an_absence_outlasts_a_start_with_the_wrong_clock(world, days):
    actor, _ = await duel(world)
    await world.ask(actor, "away", days=7)
    await start_once_with_the_clock_out(world, days)
    assert await is_due_in(world, days=7, hours=12)


async def test_a_ping_that_automod_rejects_is_named_everywhere_and_retried(world, monkeypatch):
    world.env.inject_error("POST", MESSAGES, status=400, code=200000, times=None)
    await seat(world, turn=1)
    await world.wait(days=60)
    actor, _ = await world.awaited()
    turns = await world.ask(actor, "turns")
    assert "held up" in turns.content and "AutoMod" in (await world.press(actor, turns, "Soul Gems")).content
    monkeypatch.setenv("DATABASE_PATH", str(world.app.database.path))
    assert any(found.subject == "match #1" and "rejected" in found.detail for found in examine())
    world.env.backend.faults.clear()
    await world.wait(hours=1)
    assert seed_hash((await world.stored()).row.seed) in await said(world) and actor.mention in await said(
        world
    )
    assert await is_due_in(world, hours=12)


async def test_a_substitute_for_the_acting_seat_gets_a_full_clock_after_the_reaction(world):
    acting = await open_reaction(world, "12h")
    world.sql("UPDATE seats SET budget = 600 WHERE seat = ?", acting)
    await world.hand_on(world.member((await world.stored()).seats[acting].user_id), world.mod)
    while (await world.stored()).match.status.interrupted is not None:
        await world.pass_turn()
    assert world.clock.stamp(hours=12) in world.pings(world.mod)[-1]


@pytest.mark.parametrize("cause", ["extension", "absence", "pause"])
async def test_a_reminder_comes_before_any_new_deadline(world, cause):
    actor, waiter = await duel(world)
    await world.wait(hours=9)
    if cause == "extension":
        await world.ask(waiter, "match extend", hours=168)
    elif cause == "absence":
        await world.ask(actor, "away", days=7)
    else:
        await world.ask(world.mod, "admin pause", match="1")
    await world.wait(hours=168)
    if cause == "pause":
        await world.ask(world.mod, "admin resume", match="1")
    assert await is_due_in(world, hours=3) and len(reminders(world, actor)) == 2


async def test_a_match_is_not_moved_to_where_a_player_cannot_see_it(world):
    doomed, hidden = map(world.guild.create_text_channel, ("doomed", "hidden"))
    actor, waiter = await duel(world, where=doomed)
    await world.set_access(hidden, actor, view_channel=False)
    world.env.backend.delete_channel(doomed.id)
    await world.wait(seconds=0)
    panel = await world.press_id(waiter, "play:1", hidden.id)
    assert "cannot see this channel" in (await world.press(waiter, panel, "Move it here")).content
    await world.wait(days=3)
    assert await turn_of(world) == 1


async def test_a_rematch_is_not_opened_where_the_other_player_cannot_see_it(world):
    hidden = world.guild.create_text_channel("hidden")
    await seat(world)
    await world.resign(world.alice)
    await world.set_access(hidden, world.bob, view_channel=False)
    board = await world.ask(world.alice, "board", hidden, match="1")
    assert "cannot see this channel" in (await world.press(world.alice, board, "Rematch")).content


@pytest.mark.parametrize("pace", ["12h", "2d+6h"])
@pytest.mark.parametrize("game", ["soul-gems", "whisperer", "cataclysm"])
async def test_a_match_that_nobody_turns_up_to_is_called_off_after_true_warnings(world, game, pace):
    await (four(world, pace=pace) if game == "cataclysm" else seat(world, game=game, pace=pace))
    while not (stored := await world.stored()).match.outcome:
        await world.wait(days=2)
    assert not stored.row.winners and not ratings(world)
    posted = await said(world)
    assert "Nobody turned up" in posted and "forfeits" not in posted
    assert all(posted.count(f"{each.name} ran out of time. Missing") <= 1 for each in stored.seats)


@pytest.mark.parametrize("pace", ["12h", "2d+6h"])
async def test_whoever_turns_up_beats_someone_who_never_does(world, pace):
    absent, present = await duel(world, turn=0, pace=pace)
    while not (await world.stored()).match.outcome:
        await (world.pass_turn() if (await world.awaited())[0] is present else world.wait(days=2))
    assert ratings(world) == {present.name: (1, 0, 0), absent.name: (0, 0, 1)}


@pytest.mark.parametrize(("setting", "hours_left"), [("early", 18), ("late", 6), ("off", None)])
async def test_a_reminder_comes_when_its_reader_wants_it(world, setting, hours_left):
    actor, _ = await duel(world, pace="3d")
    await world.ask(actor, "settings", reminders=setting)
    await world.wait(hours=72 - (hours_left or 0), minutes=-1)
    assert not reminders(world, actor)
    await world.wait(minutes=1)
    assert len(reminders(world, actor)) == bool(hours_left)
    await world.wait(hours=hours_left or 0)
    assert len(reminders(world, actor)) == bool(hours_left) and await turn_of(world) == 2


async def three_turns_for_alice(world):
    for _ in range(3):
        match_id = await seat(world, pace="3d", turn=1)
        if (await world.awaited(match_id))[0] is not world.alice:
            await world.pass_turn(match_id)


async def test_pings_that_fall_due_together_come_as_one_message_and_start_every_clock(world):
    await world.ask(world.alice, "settings", quiet="11-15")
    await three_turns_for_alice(world)
    # 72 hours at 20 a day, from 15:00: a reminder after 54 of them, and the end after all.
    for count, hours in enumerate((3, 54 + 8), 1):
        await world.wait(hours=hours)
        pings = world.pings(world.alice)
        assert len(pings) == count and all(f"#{number}" in pings[-1] for number in (1, 2, 3))
    await world.wait(hours=18 + 4)
    for number in (1, 2, 3):
        assert "alice ran out of time" in await said(world, number)


async def test_a_damaged_match_holds_up_no_other_matchs_morning_ping(world):
    await world.ask(world.alice, "settings", quiet="11-15")
    await three_turns_for_alice(world)
    world.sql("UPDATE matches SET options = '{' WHERE id = 1")
    await world.wait(hours=3)
    assert "#2" in world.pings(world.alice)[-1] and "#3" in world.pings(world.alice)[-1]
