"""The real bot, started on the last release's database."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.service.past import history
from engine.core.events import Prose
from engine.play.verification import verify
from tests.support import DATA
from tests.thumb import intention, play_by_panel
from tests.world import labels

RELEASED = DATA / "release-0.1.db"
LIVE = {"soul-gems": 1, "whisperer": 3, "cataclysm": 5}


async def upgrade(world, *statements):
    """Restart on a copy of it, whose server, channel and four people are this world's."""
    path = world.app.database.path
    await world.app.close()
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()
    with closing(sqlite3.connect(shutil.copy(RELEASED, path), isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode=WAL")
        channel = world.channel.id
        db.execute(
            f"UPDATE matches SET channel_id = {channel}, place_id = {channel}, lobby_channel_id = {channel}"
        )
        for table in ("matches", "ratings"):
            db.execute(f"UPDATE {table} SET guild_id = {world.guild.id}")
        for old, actor in enumerate((world.alice, world.bob, world.carol, world.dave), 1):
            for table in ("seats", "ratings", "saved"):
                db.execute(f"UPDATE {table} SET user_id = {actor.id} WHERE user_id = {old}")
        db.execute("UPDATE seats SET since = ? WHERE since", (world.clock().timestamp(),))
        for statement in statements:
            db.execute(statement)
    await world.restart()


def seat_zero_tries(match, seat):
    """In a duel the other only ends their turns, which keeps the match short."""
    idle = seat == 1 and len(match.seats) == 2
    return tuple(match.default_action(seat).split()) if idle else intention(match, seat, "normal")


@pytest.mark.parametrize("game", LIVE)
async def test_a_running_match_is_played_to_its_end_under_its_own_rules(world, game):
    await upgrade(world)
    match_id = LIVE[game]
    stored, (actor, seat) = await world.stored(match_id), await world.awaited(match_id)
    assert "\n> " in (await world.press_id(actor, f"play:{match_id}")).content
    action, decision = stored.match.default_action(seat), stored.seats[seat].decision
    await world.press_id(actor, f"panel:{match_id}:{seat}:{decision}:do::{action}")
    assert (await world.entries(match_id))[stored.row.entries].action == action
    await world.reach_turn(stored.row.turn + 1, match_id)
    await play_by_panel(world, match_id, choose=seat_zero_tries)
    assert "Rematch" in labels(last := await world.last_post(match_id)) and "Ratings:" in last.content
    exported = await (await world.ask(actor, "match export", match=str(match_id))).attachments[0].read()
    assert verify(exported).match.outcome.winners and json.loads(exported)["rules_version"] == 1


async def test_a_finished_match_keeps_its_words_and_its_pictures_keep_their_marks(world):
    await upgrade(world)
    for match_id in (2, 4, 6):
        last_line = [
            event.text for entry in await world.entries(match_id) for event in entry.as_told.events_for(None)
        ][-1]
        log = await world.app.read(history.log, match_id)
        assert log.lines(None)[-1].text == last_line
        marks = (await world.app.read(history.moment, match_id, 6)).position.view(None).events
        assert marks and not any(isinstance(event, Prose) for event in marks)
        exported = (await world.app.read(history.whole, match_id)).record()
        assert verify(exported).match.outcome


async def test_waiting_letters_go_and_open_offers_can_still_be_answered(world):
    def letter(match_id, **fields):
        data = json.dumps(fields)
        return f"INSERT INTO outbox VALUES (NULL, '{match_id}', {match_id}, '{data}', 0, 0, 0, 0)"

    await upgrade(
        world,
        "UPDATE matches SET draw_round = 2 WHERE id = 1",
        "UPDATE seats SET wants_draw = 1 WHERE match_id = 1 AND seat = 0",
        f"UPDATE seats SET offered_to = {world.carol.id}, offered_by = user_id "
        "WHERE match_id = 3 AND seat = 0",
        "UPDATE seats SET told = 0, since = NULL WHERE match_id = 5 AND awaited",
        letter(1, frame=5, first_entry=9, pings=[world.bob.id]),
        letter(1, text="Player 1 offers a draw.", pings=[world.bob.id], buttons="draw"),
        letter(3, text="Player 2 is back."),
        letter(3, text="<@9> resumed the match.", pings=[world.bob.id], buttons="play"),
    )
    texts = [post.content for post in await world.posts()]
    for expected in (
        "your turn in **Soul Gems #1**",
        "Person 1 offers a draw",
        "Person 2 is back",
        f"{world.bob.mention} **Whisperer #3**: <@9> resumed the match",
        "#5**: It is your turn",
    ):
        assert sum(expected in text for text in texts) == 1, expected
    for actor, old_button, duty, answer in (
        (world.bob, "draw:1:accept", "Soul Gems #1: draw", "Accept the draw"),
        (world.carol, "take:3:0", "Whisperer #3: offer", "Take the seat"),
    ):
        turns = await world.press(actor, await world.press_id(actor, old_button), "Your turns")
        await world.press(actor, await world.press(actor, turns, duty), answer)
    assert (await world.stored(1)).match.outcome.winners == ()
    assert (await world.stored(3)).people == {world.carol.id, world.bob.id}
