"""Rate limits and slow uploads."""

import sqlite3
from contextlib import closing

from tests.wire.people import button
from tests.wire.playing import begin, end_turn, is_post, start, turn_pings
from tests.wire.waiting import until


async def test_a_short_rate_limit_is_waited_out(discord):
    server = discord.add_server()
    players = server.join("alice"), server.join("bob")
    await discord.start_bot()
    first, second = await begin(*players)
    with discord.rest.rate_limited("POST /channels/*/messages", 0.5) as refused:
        await end_turn(first, second)
    assert len(refused) == 1
    # The picture is read again from its start for the second try.
    repeat = [each for each in discord.rest.requests if is_post(each)][-1]
    assert repeat.files[0].fp.getvalue() == refused[0].files[0].fp.getvalue()
    assert turn_pings(second)[-1].attachments[0]["size"] > 1000


async def test_a_long_rate_limit_in_one_server_holds_up_no_other(discord):
    slow, other = discord.add_server("Slow"), discord.add_server("Other")
    await discord.start_bot()
    with discord.rest.rate_limited(f"POST /channels/{slow.channel}/*threads", 240) as refused:
        for number in range(9):
            await start(slow.join(f"opener {number}"), slow.join(f"guest {number}"))
        await until(lambda: refused, "the rate limit")
        await begin(other.join("alice"), other.join("bob"))
    # Discord bans an address that is refused too often.
    assert len(refused) <= 9


async def test_a_challenge_that_is_slow_to_make_still_notifies(discord, tmp_path):
    server = discord.add_server()
    alice, bob = server.join("alice"), server.join("bob")
    await discord.start_bot()
    with closing(sqlite3.connect(tmp_path / "longtable.db", timeout=600)) as slow_disk:
        slow_disk.execute("BEGIN IMMEDIATE")
        asked = alice.command("play", game="soul-gems", opponent=bob)
        await asked.acknowledged()
    await asked
    await bob.pinged(1)
    (lobby,) = [each for each in server.posts() if button(each, "Accept")]
    await bob.press(lobby, "Accept")
    assert len(bob.pings) == 1


async def test_a_press_is_answered_in_time_however_slow_its_picture(discord):
    server = discord.add_server()
    players = server.join("alice"), server.join("bob")
    await discord.start_bot()
    first, _ = await begin(*players)
    post = turn_pings(first)[-1]
    for ask in (lambda: first.press(post, "Play"), lambda: first.command("board", post.channel_id)):
        with discord.rest.holding(lambda request: request.files) as uploads:
            asked = ask()
            await until(lambda: uploads, "the upload")
            await asked.acknowledged()
        answer = await asked
        await until(lambda: answer.attachments, "the picture")  # noqa: B023
    assert "did not reach Discord" not in discord.log


async def test_a_long_rate_limit_on_syncing_commands_does_not_keep_the_bot_from_starting(discord):
    with discord.rest.rate_limited("PUT /applications/*/commands", 7200) as refused:
        await discord.start_bot(TOO_SLOW="0.2")
        await until(lambda: refused, "the sync")
    assert len(refused) == 1 and "slow to take the commands" in discord.log
    assert await discord.stop_bot() == 0
