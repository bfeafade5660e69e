"""Announced rate limits: what Discord would accept is sent, and what it would not holds up nothing else."""

import asyncio

import aiohttp

from tests.wire.playing import begin, end_turn, start, turn_pings
from tests.wire.rest import TOKEN
from tests.wire.waiting import until

THREADS = "POST /channels/*/threads"


def pairs(server, count):
    return [(server.join(f"opener {number}"), server.join(f"guest {number}")) for number in range(count)]


def begun(people):
    return [person for person in people if turn_pings(person)]


async def test_the_stand_in_counts_requests_down_for_each_channel_and_then_refuses_them(discord):
    server = discord.add_server()
    other = server.add_channel("other")
    discord.rest.buckets.limits[THREADS] = 2, 300
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def make_thread(channel):
            url = f"http://127.0.0.1:{discord.port}/api/v10/channels/{channel}/threads"
            async with session.post(url, json={"name": "A thread", "type": 11}) as reply:
                assert reply.headers["X-RateLimit-Limit"] == "2" and reply.headers["X-RateLimit-Bucket"]
                assert 0 < float(reply.headers["X-RateLimit-Reset-After"]) <= 301
                return reply.status, reply.headers["X-RateLimit-Remaining"]

        replies = [await make_thread(channel) for channel in (*[server.channel] * 3, other)]
    assert replies == [(200, "1"), (200, "0"), (429, "0"), (200, "1")] and len(server.threads) == 2


async def test_m75_three_matches_and_then_a_round_of_sixteen_start_in_one_channel_without_a_wait(discord):
    server = discord.add_server()
    mod, entrants = server.join("mod", moderator=True), [server.join(f"entrant {n}") for n in range(32)]
    await discord.start_bot()
    for pair in pairs(server, 3):
        await start(*pair)
        await until(lambda: len(begun(pair)) == 2, "a first post")  # noqa: B023

    await mod.command("league create", name="Cup", game="soul-gems", format="knockout")
    await asyncio.gather(*(entrant.command("league join") for entrant in entrants))
    await mod.command("league start")
    await until(lambda: begun(entrants) == entrants, "sixteen first posts")
    # All within the bucket's first five minutes, with nothing refused and nothing put off.
    made = discord.rest.seen(THREADS)
    assert [each.status for each in made] == [200] * 19 and discord.rest.buckets.of(made[0]).used == 19
    assert "tried again" not in discord.log


async def test_m75_an_empty_bucket_holds_up_only_what_needs_it(discord):
    server = discord.add_server()
    elsewhere, waiting = server.add_channel("elsewhere"), pairs(server, 4)
    discord.rest.buckets.limits[THREADS] = 2, 3600
    await discord.start_bot()
    first, second = await begin(server.join("alice"), server.join("bob"))
    for pair in waiting:
        await start(*pair)
    await until(lambda: len(server.threads) == 2, "the last thread that is allowed")

    await end_turn(first, second)
    await begin(server.join("carol"), server.join("dave"), elsewhere)
    # Posts to the channel itself have another bucket.
    await server.join("mod", moderator=True).command("admin threads", enabled=False)
    await begin(server.join("erin"), server.join("frank"))
    assert len(server.threads) == 2 and {each.status for each in discord.rest.seen(THREADS)} == {200}
    assert await discord.stop_bot() == 0


async def test_m75_matches_beyond_the_limit_start_when_it_resets(discord):
    server = discord.add_server()
    waiting = pairs(server, 3)
    discord.rest.buckets.limits[THREADS] = 1, 1
    await discord.start_bot()
    await asyncio.gather(*(start(*pair) for pair in waiting))
    await until(lambda: all(len(begun(pair)) == 2 for pair in waiting), "every first post")
    assert len(server.threads) == 3
