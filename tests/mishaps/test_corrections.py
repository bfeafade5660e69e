"""A moderator corrects a finished match's result; and a finished match is packed away."""

import shutil

import pytest

from benchmarks.offline import offline_bot, play_on, somebody
from bot.service import moderation
from bot.service.lifecycle import seating
from bot.service.matches.stored import load
from bot.service.ratings import ladders
from tests.mishaps.tables import NEWCOMER, beat, openskill, person, ratings, seat, shown, write
from tests.support import DATA
from tests.world import full_text

RELEASED = DATA / "release-0.1.db"


async def correct(world, verdict, match_id=1):
    return await world.press(
        world.mod, await world.ask(world.mod, "admin correct", match=str(match_id)), verdict
    )


def as_played(*results):
    """Each person's rating after each match, by OpenSkill. A result is (first, second, ranks)."""
    skills, histories = {}, {}
    for *names, ranks in results:
        rated = openskill(*([skills.get(name, NEWCOMER)] for name in names), ranks=ranks)
        for name, [skill] in zip(names, rated, strict=True):
            skills[name] = skill
            histories.setdefault(name, [1000]).append(shown(skill))
    return histories


async def ladder(app, guild_id, game="soul-gems", side=""):
    return {each.name: each.trajectory for each in await app.read(ladders.leaders, guild_id, game, side)}


@pytest.mark.usefixtures("blank_boards")
async def test_ratings_after_a_correction_are_those_that_playing_that_way_would_have_given(world):
    pairs = [("carol", "alice"), ("alice", "bob"), ("bob", "carol"), ("dave", "carol")]
    for pair in pairs:
        await beat(world, *(getattr(world, name) for name in pair))
    earlier, _, *later = [(*pair, (0, 1)) for pair in pairs]
    for verdict, ranks, record in (
        ("Win for bob", (1, 0), (0, 0, 2)),
        ("Draw", (0, 0), (0, 1, 1)),
        ("No result", None, (0, 0, 1)),
        ("Win for alice", (0, 1), (1, 0, 1)),
    ):
        await correct(world, verdict, 2)
        corrected = [("alice", "bob", ranks)] if ranks else []
        assert await ladder(world.app, world.guild.id) == as_played(earlier, *corrected, *later)
        assert ratings(world)["alice"] == record
    assert "already its result" in (await correct(world, "Win for alice", 2)).content


@pytest.mark.usefixtures("blank_boards")
async def test_the_table_the_feed_and_whoever_it_is_rated_for_hear_of_a_correction(world):
    feed = world.guild.create_text_channel("feed")
    await world.ask(world.mod, "admin feed", channel=feed)
    await seat(world, turn=3)
    await world.hand_on(world.alice, world.carol)
    await world.resign(world.bob)
    await correct(world, "Win for bob")
    [won], _ = openskill([NEWCOMER], [NEWCOMER])
    for notice in (await world.last_post(), feed.last_message):
        assert f"corrected by {world.mod.mention}" in notice.content and "bob wins" in notice.content
        assert f"bob {shown(won)}" in notice.content
    assert all("corrected" in world.pings(actor)[-1] for actor in (world.alice, world.bob, world.carol))
    assert "bob won" in (await world.ask(world.dave, "matches")).content


@pytest.mark.usefixtures("blank_boards")
async def test_a_result_is_not_corrected_by_its_player_nor_by_an_overtaken_button(world):
    await beat(world, world.bob, world.mod)
    assert "another moderator" in (await world.ask(world.mod, "admin correct", match="1")).content
    await seat(world, turn=3)
    while_live = await world.ask(world.mod, "admin correct", match="2")
    assert "cannot be played on" in while_live.content
    await world.resign(world.bob, 2)
    assert "no longer open" in (await world.press(world.mod, while_live, "Win for bob")).content
    overtaken = await world.ask(world.mod, "admin correct", match="2")
    await correct(world, "Draw", 2)
    assert "no longer open" in (await world.press(world.mod, overtaken, "Win for bob")).content


@pytest.mark.usefixtures("blank_boards")
async def test_a_match_with_no_result_establishes_no_rating(world):
    for other in (world.bob, world.carol, world.dave):
        await beat(world, world.alice, other)
    await correct(world, "No result")
    (rating,) = await world.app.read(ladders.of_person, world.guild.id, world.alice.id)
    assert rating.provisional and "bob" not in ratings(world)


async def test_a_match_that_the_last_release_finished_can_be_corrected(tmp_path):
    app = (await offline_bot(shutil.copy(RELEASED, tmp_path / "longtable.db"))).app
    one, two = "Person 1", "Person 2"
    try:
        # There, Person 2 won the finished duel, #2, and the Villain won #6.
        await app.write(seating.resign, 1, somebody(2))
        for winner, ranks in ((0, (0, 1)), (None, (0, 0)), (1, (1, 0))):
            await app.write(moderation.decide, 2, 99, winner, False)
            assert await ladder(app, 1) == as_played((one, two, ranks), (one, two, (0, 1)))
        await app.write(moderation.decide, 6, 99, 0, False)
        (won, *_), (lost, *_) = openskill([NEWCOMER] * 3, [NEWCOMER] * 3)
        assert list((await ladder(app, 1, "cataclysm", "Heroes")).values()) == [[1000, shown(won)]] * 3
        assert await ladder(app, 1, "cataclysm", "Villain") == {"Person 4": [1000, shown(lost)]}
    finally:
        await app.close()


async def test_log_replay_and_record_are_the_same_once_a_match_is_packed(world):
    async def looks():
        replay = await world.ask(world.alice, "match replay", match="1")
        shown_now = [await world.ask(world.alice, f"match {each}", match="1") for each in ("log", "export")]
        found = []
        for label in (None, "▶", "⏭", "◀"):
            replay = await world.press(world.alice, replay, label) if label else replay
            found.append((full_text(replay), await replay.attachments[0].read()))
        return found + [
            (each.content, [await file.read() for file in each.attachments]) for each in shown_now
        ]

    await seat(world, game="whisperer")
    await write(world, lambda tx: play_on(tx, load(tx, 1), 4))
    await write(world, seating.resign, 1, person(world.bob))
    before = await looks()
    await world.wait(hours=25)
    assert world.sql("SELECT count(*) FROM entries UNION ALL SELECT count(*) FROM frames") == [(0,), (0,)]
    assert await looks() == before
    await correct(world, "Win for bob")
    assert ratings(world)["bob"] == (1, 0, 0)


@pytest.mark.usefixtures("blank_boards")
@pytest.mark.parametrize(("friendly", "warning"), [(False, "is rated"), (True, "is unrated")])
async def test_a_moderator_is_told_whether_their_verdict_will_be_rated(world, friendly, warning):
    await seat(world, turn=1, friendly=friendly)
    assert warning in (await world.ask(world.mod, "admin decide", match="1")).content
    await world.resign(world.alice)
    assert warning in (await world.ask(world.mod, "admin correct", match="1")).content
    await correct(world, "Draw")
    assert bool(ratings(world)) != friendly


@pytest.mark.usefixtures("blank_boards")
async def test_both_commands_ask_the_same_of_a_live_match_and_of_a_finished_one(world):
    await seat(world, turn=3)
    for verdict, done, winners in (("No result", "decided", []), ("Win for bob", "corrected", [1])):
        one, other = [
            await world.ask(world.mod, f"admin {name}", match="1") for name in ("decide", "correct")
        ]
        assert one.content == other.content
        assert done in (await world.press(world.mod, other, verdict)).content
        row = (await world.stored()).row
        assert (row.winners, row.ending.is_void) == (winners, not winners)
