"""Try from here."""

import pytest

from bot.doctor import replay_problem
from bot.errors import Refusal
from bot.service.lobbies import tries
from bot.service.matches.info import look_up
from bot.service.matches.stored import load
from bot.service.past import history
from bot.service.ratings import records
from bot.values import Person, Unrated, Venue
from engine.core.game import Level
from engine.play.verification import verify
from tests.world import full_text, labels


async def test_a_loser_takes_up_a_replay_which_outlives_a_restart_and_verifies(world):
    await world.begin("whisperer")
    await world.reach_turn(3)
    (loser, seat), position = await world.awaited(), (await world.stored()).match
    replay = await world.press(loser, await world.ask(loser, "match replay"), "⏭")
    assert "Try from here" not in labels(replay)

    await world.resign(loser)
    replay = await world.press(loser, await world.ask(loser, "match replay"), "⏭")
    assert "Try from here" not in labels(replay)
    in_channel = len(world.channel.history())
    panel = await world.press(loser, await world.press(loser, replay, "◀"), "Try from here")
    assert panel.flags.ephemeral and "Takes up #1 at turn 2" in full_text(panel) and "More" in labels(panel)
    (post,) = await world.posts(2)
    assert "dice seed" in full_text(post) and await world.place(2) != await world.place(1)
    assert all(each.flags.ephemeral or each.is_system() for each in world.channel.history()[in_channel:])

    await world.restart()
    match = await world.app.read(look_up, 2)
    assert match.position.table(seat) == position.table(seat)
    assert (match.seats[seat].user_id, match.seats[1 - seat].holder) == (loser.id, Level.NORMAL)
    assert match.unrated is Unrated.COMPUTER and match.position.seed != position.seed
    await world.pass_turn(2)
    assert (await world.stored(2)).match.turn == 5
    assert await world.app.read(lambda tx: replay_problem(tx, load(tx, 2))) == ""
    await world.resign(loser, 2)
    assert verify((await world.app.read(history.whole, 2)).record()).match.turn == 5
    record = await world.app.read(records.of_person, world.guild.id, loser.id)
    assert record.played == 1 and not record.against_computer


async def test_a_live_match_its_set_up_and_a_private_one_elsewhere_are_refused(world):
    await world.begin()
    await world.reach_turn(2)
    match = await world.app.read(look_up, 1)
    venue, person = Venue(match.home.guild_id, match.home.channel_id), Person(5, "Eve", "eve")

    async def refused(frame, message):
        with pytest.raises(Refusal, match=message):
            await world.app.write(tries.try_from, 1, frame, None, venue, person)

    await refused(match.frames - 1, "once it is over")
    await world.resign(world.alice)
    await refused(0, "set-up")
    await refused(match.frames, "is over")
    await refused(99, "no such position")
    world.sql("UPDATE matches SET private = 1")
    await refused(match.frames - 1, "private")
