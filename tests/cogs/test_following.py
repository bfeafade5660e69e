"""Highlights, the feed's results, and /stats."""

import re

from sqlalchemy import event

from bot.service.ratings import records
from tests.world import picture


async def test_a_watch_for_highlights_copies_nothing_else_and_the_feed_gives_the_whole_result(world):
    feed, gallery = (world.guild.create_text_channel(name) for name in ("feed", "gallery"))

    def copied():
        return [message for message in gallery.history() if not message.flags.ephemeral]

    await world.ask(world.mod, "admin feed", channel=feed)
    await world.begin_turn(pace="12h")
    await world.ask(world.carol, "watch", gallery, match="1", highlights=True)
    await world.reach_turn(3)
    assert copied() == []
    await world.wait(hours=13)
    (timeout,) = copied()
    assert timeout.content.count("\n> ") == 1 and "time" in timeout.content
    await world.ask(world.carol, "watch", gallery, match="1")
    await world.pass_turn()
    assert len(copied()) == 2
    await world.ask(world.carol, "watch", gallery, match="1", highlights=True)
    await world.resign(world.bob)
    assert "alice wins" in copied()[2].content

    result = feed.history()[-1]
    assert "alice wins" in result.content
    assert re.search(r"Ratings: alice \d+ \(\+\d+\), bob \d+ \([-+]\d+\)", result.content)
    await picture(result)
    assert await result.attachments[0].read() == await (await world.last_post()).attachments[0].read()


async def test_stats_give_head_to_head_the_computer_and_how_often_matches_are_finished(world):
    await world.resign(world.bob, await world.begin())
    await world.resign(world.alice, await world.begin())
    await world.ask(world.alice, "play", game="soul-gems", computer="random")
    await world.resign(world.alice, 3)
    await world.begin_four()
    await world.step_out(world.alice, match="4")
    await world.resign(world.dave, 4)
    called_off = await world.begin()
    await world.press(world.mod, await world.ask(world.mod, "admin abort", match=str(called_off)), "Call")

    text = (await world.ask(world.alice, "stats")).content
    assert "Saw 3 of 4 matches through to the end (75%)" in text
    assert "v bob: won 1, drew 0, lost 1" in text and "Soul Gems, random: won 0, drew 0, lost 1" in text
    assert "carol" not in text and "dave" not in text, "a teammate is no rival, and a leaver wins nothing"
    rivals = re.findall(
        r"v (\w+): won 0, drew 0, lost 1", (await world.ask(world.carol, "stats", player=world.dave)).content
    )
    assert rivals == ["carol", "alice", "bob"]


async def test_a_persons_record_is_found_by_index(world):
    def plan(tx):
        connection, asked = tx.db.connection(), []
        event.listen(connection, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
        records.of_person(tx, 1, 2)
        ((statement, parameters),) = asked
        return [row[3] for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)]

    steps = " ".join(await world.app.read(plan))
    assert "SCAN" not in steps and "ix_results_user" in steps and "ix_results_match_id" in steps
