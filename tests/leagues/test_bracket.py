"""A knockout's result is corrected after the next round has been paired."""

import pytest

from bot.errors import Refusal
from bot.service import moderation, questions
from bot.service.leagues import bracket
from bot.service.lifecycle import progress
from bot.service.matches.stored import load
from engine.core.events import Ending
from tests.leagues.club import ORGANISER


async def in_the_final(club):
    """Gives the semi-final that 1 won from 4, and the final."""
    await club.start(4, "knockout")
    semi_final = await club.beat(1, 4)
    await club.beat(2, 3)
    return semi_final, club.match(1, 2)


async def choose(club, match_id, redraw):
    question, struck = await club.do(bracket.ask, 1, match_id, ORGANISER)
    await club.do(bracket.choose, 1, match_id, ORGANISER, question, redraw)
    return struck


async def test_the_true_winner_goes_through_while_the_next_match_is_in_its_first_round(club):
    semi_final, final = await in_the_final(club)
    await club.play(final, 2)
    await club.correct(semi_final, 4)
    assert club.tables() == [[2, 4]] and club.said("true winner goes through")[0].pings == [1, 2]
    assert club.sql("SELECT ending, rated FROM matches WHERE id = ?", final) == [("aborted", 0)]
    await club.beat(4, 2)
    assert await club.champions() == [4]


@pytest.mark.parametrize(("redraw", "finalist"), [(True, 4), (False, 1)])
async def test_after_that_the_organiser_chooses(club, redraw, finalist):
    semi_final, final = await in_the_final(club)
    await club.play(final, 3)
    await club.correct(semi_final, 4)
    assert club.tables() == [[1, 2]] and club.said("waits for an organiser")[0].pings == [ORGANISER]
    with pytest.raises(Refusal, match="another"):
        await club.do(bracket.ask, 1, semi_final, 2)
    assert await choose(club, semi_final, redraw) == [final]
    await club.beat(finalist, 2)
    assert await club.champions() == [finalist]


async def test_no_champion_is_named_before_the_choice_and_a_stale_one_is_refused(club):
    semi_final, final = await in_the_final(club)
    await club.play(final, 3)
    await club.correct(semi_final, 4)
    stale, _ = await club.do(bracket.ask, 1, semi_final, ORGANISER)
    await club.beat(1, 2)
    assert await club.champions() == []
    with pytest.raises(questions.Closed):
        await club.do(bracket.choose, 1, semi_final, ORGANISER, stale, True)
    await choose(club, semi_final, False)
    assert await club.champions() == [1]


async def test_a_finished_knockout_can_be_redrawn(club):
    semi_final, _ = await in_the_final(club)
    await club.beat(1, 2)
    await club.correct(semi_final, 4)
    await choose(club, semi_final, True)
    assert await club.champions() == [] and club.tables() == [[2, 4]]
    await club.beat(2, 4)
    assert await club.champions() == [2]


async def test_a_correction_that_sends_the_same_player_through_changes_nothing(club):
    semi_final, final = await in_the_final(club)
    await club.do(moderation.decide, semi_final, ORGANISER, None, False)
    assert list(club.live()) == [final] and not club.said("corrected")


async def test_a_corrected_table_of_teams_sends_the_other_side_through(club):
    await club.start(4, "knockout", "cataclysm")
    *heroes, villain = (user for (user,) in club.sql("SELECT user_id FROM seats ORDER BY seat"))
    await club.beat(heroes[0], villain)
    assert club.tables() == [sorted(heroes)]
    await club.correct(1, villain)
    assert not club.live() and await club.champions() == [villain]


def seated(club, match_id):
    return [
        user for (user,) in club.sql("SELECT user_id FROM seats WHERE match_id = ? ORDER BY seat", match_id)
    ]


async def nobody_comes_to_the_first_table(club):
    """The Heroes win the second. Gives the first table's Heroes and Villain, and the second's Heroes."""
    await club.start(8, "knockout", "cataclysm")
    (*heroes, villain), (*winners, loser) = seated(club, 1), seated(club, 2)
    await club.do(lambda tx: progress.advance(tx, (m := load(tx, 1)), m.match.end(Ending.NO_SHOW), None))
    await club.beat(winners[0], loser)
    return heroes, villain, winners


async def test_a_lone_winner_of_a_table_from_which_nobody_went_on_gets_a_seat_and_no_bye(club):
    _, villain, winners = await nobody_comes_to_the_first_table(club)
    await club.correct(1, villain)
    assert club.tables() == [sorted([*winners, villain])]
    assert not any(pairing.is_bye for pairing in (await club.info()).history)


async def test_a_team_gets_a_table_of_its_own_while_the_next_round_is_being_played(club):
    heroes, _, winners = await nobody_comes_to_the_first_table(club)
    await club.correct(1, heroes[0])
    assert club.tables() == sorted([sorted(heroes), sorted(winners)]) and 3 in club.live()


async def test_nothing_is_struck_out_while_the_next_round_is_still_to_be_drawn_in_full(club):
    await club.start(16, "knockout", "cataclysm")
    await club.do(lambda tx: progress.advance(tx, (m := load(tx, 1)), m.match.end(Ending.NO_SHOW), None))
    for match_id in (2, 3):
        await club.beat(seated(club, match_id)[0], seated(club, match_id)[-1])
    await club.wait(days=4)
    await club.correct(1, seated(club, 1)[-1])
    assert list(club.live()) == [4, 5] and not club.said("corrected")


@pytest.mark.parametrize("redraw", [True, False])
async def test_once_that_round_is_over_the_organiser_chooses(club, redraw):
    heroes, _, winners = await nobody_comes_to_the_first_table(club)
    champion = seated(club, 3)[-1]
    await club.do(moderation.decide, 3, ORGANISER, 3, False)
    await club.correct(1, heroes[0])
    assert not club.live() and await club.champions() == [champion]
    assert await choose(club, 1, redraw) == [3]
    assert set().union(*club.tables()) == ({*heroes, *winners} if redraw else set())
    assert await club.champions() == ([] if redraw else [champion])
