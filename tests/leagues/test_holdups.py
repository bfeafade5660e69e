"""Whoever can unblock a season hears of it, and nobody loses a match that they could not see."""

from benchmarks.offline import somebody
from bot.service import moderation
from bot.service.accounts import absences, configuring, privacy
from bot.service.leagues import clashes, entrants
from bot.service.lifecycle import progress
from bot.service.matches.stored import load
from bot.service.people import blocks
from bot.service.turns.sight import CannotTell
from bot.values import Barrier, Pace
from engine.core.events import Ending
from tests.leagues.club import ORGANISER


async def test_with_no_clock_the_organiser_hears_of_a_match_idle_for_a_round(club):
    await club.start(2, days=10)
    await club.wait(days=9)
    assert not club.said("stood still")
    await club.wait(days=1)
    await club.wait(days=9)
    assert [each.pings for each in club.said("match #1 of round 1 has stood still")] == [[ORGANISER]]
    await club.wait(days=1)
    assert len(club.said("stood still")) == 2 and club.live()


async def test_with_a_clock_a_match_may_stand_for_a_fortnight_before_the_organiser_hears(club):
    await club.start(2, pace=Pace.WEEK, days=1)
    for user_id in (1, 2):
        await club.do(absences.go_away, user_id, 20)
    await club.wait(days=13)
    assert not club.said("stood still")
    await club.wait(days=1)
    assert club.said("stood still")


async def test_the_organiser_hears_of_a_paused_match_and_with_none_its_players_do(club):
    await club.start(2, pace=Pace.ONE_DAY)
    await club.do(moderation.set_paused, 1, ORGANISER, True)
    await club.wait(days=1)
    await club.do(privacy.erase, ORGANISER)
    await club.wait(days=7)
    assert [each.pings for each in club.said("is paused")] == [[ORGANISER], [1, 2]]


async def test_a_damaged_match_that_is_called_off_holds_nothing_up(club):
    await club.start(2)
    club.sql("UPDATE matches SET snapshot = '{'")
    await club.do(moderation.abort, 1, ORGANISER)
    await club.wait(days=1)
    assert club.said("crowned") and await club.champions() == []


async def test_a_result_that_a_restore_lost_waits_for_the_organiser(club):
    await club.start(4, "knockout")
    lost = club.match(1, 4)
    await club.beat(2, 3)
    await club.do(
        lambda tx: progress.advance(tx, (m := load(tx, lost)), m.match.end(Ending.SEED_REVEALED), None)
    )
    await club.wait(days=5)
    assert not club.live() and [each.pings for each in club.said("its result was lost")] == [[ORGANISER]]
    await club.correct(lost, 4)
    assert club.tables() == [[2, 4]]


async def test_someone_who_has_left_the_server_is_not_paired(club):
    await club.open(5)
    club.barriers[2] = Barrier.LEFT
    await club.start()
    assert set().union(*club.tables()) == {1, 3, 4, 5} and club.said("has left the server, and is dropped")


async def test_a_match_waits_until_its_player_can_see_the_channel(club):
    await club.open(4, "knockout", pace=Pace.HALF_DAY)
    club.barriers[1] = Barrier.SHUT_OUT
    await club.start()
    await club.beat(2, 3)
    await club.wait(days=5)
    assert not club.live() and [each.pings for each in club.said("cannot see this channel")] == [[ORGANISER]]
    club.barriers.clear()
    await club.wait(hours=1)
    assert club.tables() == [[1, 4]]


async def test_nothing_is_paired_while_discord_cannot_say_who_is_there(club):
    await club.open(2)
    club.barriers[1] = CannotTell()
    await club.start()
    assert not club.live()
    club.barriers.clear()
    await club.wait(minutes=15)
    assert club.tables() == [[1, 2]]


async def test_a_blocker_is_told_in_private_when_it_arises_and_the_two_are_kept_apart(club):
    await club.open(3)
    await club.do(blocks.block, 2, 4)
    await club.do(entrants.join, 1, somebody(4))
    assert [each.dm for each in club.said("blocked")] == [2]
    await club.start()
    assert len(club.live()) == 2 and [2, 4] not in club.tables()


async def test_a_block_made_in_mid_season_cannot_choose_an_opponent(club):
    await club.start(4, rounds=2)
    await club.beat(1, 3)
    await club.do(configuring.configure, 1, configuring.Wishes(block=2))
    assert [each.dm for each in club.said("blocked")] == [1]
    await club.beat(2, 4)
    assert club.tables() == [[3, 4]] and [each.pings for each in club.said("needs an answer")] == [[1]]
    assert [other for other, _ in await club.app.read(clashes.held_by, 1, 1)] == [2]
    assert await club.app.read(clashes.held_by, 1, 2) == []
    await club.wait(days=1, hours=23)
    assert (await club.points())[2] == 1
    await club.wait(hours=1)
    assert (await club.points())[2] == 2


async def test_unblocking_in_time_starts_the_match(club):
    await club.do(blocks.block, 1, 2)
    await club.start(2, "knockout")
    await club.do(blocks.unblock, 1, 2)
    await club.wait(hours=1)
    assert club.tables() == [[1, 2]]


async def test_a_hero_who_never_came_is_dropped_while_the_match_goes_on_and_only_once(club):
    await club.start(4, "swiss", "cataclysm", pace=Pace.HALF_DAY, days=60, rounds=2)
    seats = (await club.app.read(load, 1)).seats
    absent, villain = seats[1].user_id, seats[3].user_id

    def others_play(tx):
        stored = load(tx, 1)
        while seat := next((s for s in stored.seats if s.awaited and s.user_id not in (absent, None)), None):
            seat.turned_up = True
            after = stored.match.play(seat.seat, stored.match.default_action(seat.seat))
            progress.advance(tx, stored, after, seat.user_id)

    while absent in club.live()[1]:
        await club.do(others_play)
        await club.wait(hours=13)
    assert [each.pings for each in club.said("is dropped")] == [[absent]]
    await club.do(entrants.join, 1, somebody(absent))
    await club.beat(seats[0].user_id, villain)
    assert len(club.said("is dropped")) == 1 and (await club.points())[absent] == 0
    assert absent in club.live()[2]


async def test_where_nobody_comes_nobody_scores_and_both_are_dropped(club):
    await club.start(2, pace=Pace.HALF_DAY)
    while club.live():
        await club.wait(hours=13)
    assert await club.points() == {1: 0, 2: 0} and len(club.said("is dropped")) == 2


async def test_an_outage_takes_none_of_the_time_to_lift_a_block(club):
    await club.do(blocks.block, 1, 2)
    await club.start(2, "knockout")
    await club.wait(seconds=1)
    club.app.set_offline(True)
    club.clock.jump(days=5)
    club.app.set_offline(False)
    await club.wait(seconds=1)
    await club.wait(days=1, hours=23)
    assert await club.champions() == []
    await club.wait(hours=1)
    assert await club.champions() == [2]
