"""Whole matches of Soul Gems through the real bot."""

from itertools import pairwise
from statistics import median

from engine.core.dice import seed_hash
from tests.thumb import intention, play_by_panel
from tests.world import labels, picture


def hunter(match, seat):
    """Alice hunts the King while Bob only passes, which keeps the match short."""
    return intention(match, seat, "normal") if seat == 0 else tuple(match.default_action(seat).split())


async def check_posts(world):
    stored, posts = await world.stored(), await world.posts()
    assert "King" in stored.match.outcome.reason
    assert len(posts) >= stored.row.turn + 1 > 3
    for post in posts:
        assert (await picture(post)).width >= 900
    sent = [body for path, body in world.sent() if path == f"/channels/{stored.row.place_id}/messages"]
    assert len(sent) == len(posts)
    pinged = [list(map(int, body["allowed_mentions"]["users"])) for body in sent[1:]]
    assert all(len(people) == 1 for people in pinged)
    assert all(first != second for first, second in pairwise(pinged[:-1]))
    assert seed_hash(stored.row.seed) in posts[0].content
    assert not any(stored.row.seed.hex() in post.content for post in posts[:-1])
    assert stored.row.seed.hex() in posts[-1].content
    assert "alice wins" in posts[-1].content and "Rematch" in labels(posts[-1])


async def test_a_match_by_the_panel_alone_across_a_restart(world):
    await world.begin()
    taps = await play_by_panel(world, 1, lambda stored: stored.row.turn == 3, hunter)
    await world.restart()
    taps += await play_by_panel(world, 1, choose=hunter)
    await check_posts(world)
    assert median(taps) <= 3


async def test_a_match_by_typing_alone_across_a_restart(world):
    await world.begin()
    thread, restarted = await world.place(), False
    while not (match := (await world.stored()).match).outcome:
        if match.turn == 3 and not restarted:
            await world.restart()
            restarted = True
        actor, seat = await world.awaited()
        reply = await world.ask(actor, "move", thread, action="  ".join(hunter(match, seat)).upper())
        assert reply.ephemeral and (await world.stored()).match.snapshot() != match.snapshot()
    assert restarted
    await check_posts(world)
