"""A round's deadline starts the next round, and ends no match."""

import pytest

from benchmarks.offline import somebody
from bot.errors import Refusal
from bot.service.leagues import entrants, export, organising
from bot.values import Pace
from tests.leagues.club import ORGANISER


@pytest.mark.parametrize("game", ["whisperer", "cataclysm"])
@pytest.mark.parametrize("format", ["swiss", "round-robin", "knockout"])
async def test_no_deadline_ends_a_match_in_any_format_of_duels_or_teams(club, format, game):
    await club.start(4, format, game)
    first = club.live()
    for _ in range(3):
        await club.wait(days=4)
    assert club.live().items() >= first.items() and not club.sql("SELECT * FROM results")
    assert (len(club.live()) > len(first)) == (format != "knockout")
    assert not club.said("crowned")


async def test_an_unfinished_match_is_a_draw_for_the_pairing_and_counts_when_it_ends(club):
    await club.start(6, rounds=2)
    assert club.tables() == [[1, 4], [2, 5], [3, 6]]
    await club.beat(1, 4)
    await club.beat(2, 5)
    await club.wait(days=3, hours=23)
    assert club.tables() == [[3, 6]]
    await club.wait(hours=1)
    # The winners meet. Those on half a point have met, so each takes on a loser.
    assert [1, 2] in club.tables() and [4, 5] not in club.tables() and len(club.live()) == 4
    assert {row.entrant: row.playing for row in (await club.info()).standings}[3] == 2
    await club.beat(6, 3)
    assert await club.points() == {1: 1, 2: 1, 6: 1, 3: 0, 4: 0, 5: 0}


async def test_a_round_that_is_over_does_not_wait_for_an_earlier_rounds_match(club):
    await club.start(4, rounds=3)
    slow = club.match(2, 4)
    await club.beat(1, 3)
    await club.wait(days=4)
    for table in [seated for number, seated in club.live().items() if number != slow]:
        await club.beat(*sorted(table))
    assert slow in club.live() and club.said("round 3 is paired")


async def test_missing_one_match_while_playing_another_drops_nobody(club):
    await club.start(4, "round-robin", pace=Pace.HALF_DAY, days=60)
    played, missed = (number for number, seated in club.live().items() if 1 in seated)
    await club.play(played, 1)
    while missed in club.live():
        await club.wait(hours=13)
    league = await club.info()
    assert 1 in league.still_in and len(league.still_in) == 2


async def test_the_champion_is_named_as_soon_as_no_live_match_can_change_it(club):
    await club.start(4, "round-robin")
    await club.wait(days=4)
    assert len(club.live()) == 6
    await club.beat(1, 2)
    await club.beat(1, 3)
    assert not club.said("crowned")
    await club.beat(1, 4)
    assert await club.champions() == [1] and len(club.live()) == 3
    await club.beat(2, 3)
    assert (await club.points())[2] == 1 and len(club.said("crowned")) == 1


async def test_a_correction_that_lets_a_live_match_matter_opens_the_title_again(club):
    await club.start(3, "round-robin")
    await club.wait(days=4)
    wrong = await club.beat(1, 2)
    await club.beat(1, 3)
    assert await club.champions() == [1]
    await club.correct(wrong, 2)
    assert await club.champions() == [] and club.said("the title is open again")
    await club.beat(2, 3)
    assert await club.champions() == [2]


async def test_in_a_knockout_only_the_tie_that_depends_on_a_match_waits(club):
    await club.start(8, "knockout")
    for winner, loser in ((1, 8), (4, 5), (2, 7)):
        await club.beat(winner, loser)
    assert club.tables() == [[3, 6]]
    await club.wait(days=4)
    assert club.tables() == [[1, 4], [3, 6]]
    await club.beat(1, 4)
    await club.beat(6, 3)
    assert club.tables() == [[2, 6]]
    await club.beat(6, 2)
    await club.beat(6, 1)
    assert await club.champions() == [6]
    assert [len(club.said(f"round {number} is paired")) for number in (1, 2, 3)] == [1, 1, 1]


async def test_extending_puts_off_the_next_round_and_the_last_has_none(club):
    await club.start(4, rounds=2)
    await club.do(organising.extend, 1, ORGANISER, 2)
    await club.wait(days=5, hours=23)
    assert len(club.live()) == 2
    await club.wait(hours=1)
    assert len(club.live()) == 4 and (await club.info()).deadline is None
    with pytest.raises(Refusal, match="last round"):
        await club.do(organising.extend, 1, ORGANISER, 2)


async def test_an_outage_puts_off_the_next_round(club):
    await club.start(4, rounds=2)
    await club.wait(seconds=1)
    club.app.set_offline(True)
    club.clock.jump(days=5)
    club.app.set_offline(False)
    await club.wait(seconds=1)
    await club.wait(days=3, hours=23)
    assert len(club.live()) == 2
    await club.wait(hours=1)
    assert len(club.live()) == 4


async def test_withdrawing_names_and_loses_the_matches_of_both_rounds(club):
    await club.start(4, rounds=3)
    await club.wait(days=4)
    theirs = [number for number, seated in club.live().items() if 1 in seated]
    assert await club.withdraw(1) == theirs and len(theirs) == 2
    assert sum((await club.points()).values()) == 2 and len(club.live()) == 2


async def test_leaving_a_round_robin_early_gives_nobody_a_point(club):
    await club.start(6, "round-robin")
    opponent = next(other for table in club.tables() if 1 in table for other in table if other != 1)
    await club.beat(1, opponent)
    await club.withdraw(1)
    assert set((await club.points()).values()) == {0}
    assert {row[6] for row in export.league_rows(await club.info())[1:]} == {0, None}


async def test_a_replacement_takes_an_earlier_rounds_live_match_but_no_credit_for_a_later_one(club):
    await club.start(4, rounds=3)
    slow = club.match(1)
    await club.wait(days=4)
    (second,) = (seated - {1} for number, seated in club.live().items() if 1 in seated and number != slow)
    await club.beat(1, *second)
    question = await club.do(entrants.offer_place, 1, ORGANISER, 1, somebody(7))
    await club.do(entrants.take_place, question, somebody(7))
    assert 7 in club.live()[slow]
    league = await club.info()
    assert [league.in_round(1, number).user_id for number in (1, 2, 3)] == [7, 1, 7]


async def test_a_leagues_own_clock_is_a_bank_that_gains_a_day_a_turn(club):
    await club.open(2, pace=None)
    assert (await club.info()).pace is Pace.LONG_BANK


async def test_more_rounds_than_the_field_can_bear_are_cut_and_it_says_so(club):
    await club.start(3, rounds=4)
    assert (await club.info()).planned_rounds == 3 and club.said("can bear only 3")


async def test_rounds_that_begin_together_are_one_post_with_one_deadline(club):
    await club.start(6, "round-robin")
    (post,) = club.posts
    assert "rounds 1–3 are paired" in post.text and post.text.count("<t:") == 1
    assert [part.count(" v ") for part in post.text.split("**Round ")] == [0, 3, 3, 3]
