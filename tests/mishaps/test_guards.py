"""Guards on questions, lobbies and ratings, each reached through the service and nothing else."""

import pytest

from bot.errors import Refusal
from bot.service import moderation, questions
from bot.service.lifecycle import progress, seating
from bot.service.lobbies import lobby
from bot.service.matches.stored import load
from bot.service.people import blocks
from bot.service.ratings import records
from bot.values import Pace, Stage, Terms, Topic, Venue
from engine.core.events import Ending
from engine.registry import find_game
from tests.mishaps.tables import beat, four, person, ratings, seat, write

pytestmark = pytest.mark.usefixtures("blank_boards")


def terms(world, game="soul-gems", **more):
    return Terms(find_game(game), Venue(world.guild.id, world.channel.id), **more)


async def test_a_confirmation_is_answered_only_by_whoever_was_asked_and_only_once(world):
    await seat(world)
    for match_id in (None, 1):
        number = await world.app.write(questions.ask_to_confirm, world.alice.id, match_id)
        with pytest.raises(questions.Closed):
            await world.app.write(questions.confirm, number, world.bob.id, match_id)
        await world.app.write(questions.confirm, number, world.alice.id, match_id)
        with pytest.raises(questions.Closed):
            await world.app.write(questions.confirm, number, world.alice.id, match_id)


async def test_a_question_is_found_only_for_its_own_match_topic_and_seat_and_in_time(world):
    await seat(world)
    await seat(world)
    number = await world.app.write(lambda tx: questions.ask(tx, Topic.SEAT, 1, seat=0, life=60).id)

    async def find(*what):
        return await world.app.read(lambda tx: questions.find(tx, number, *what).id)

    assert await find(Topic.SEAT, 1, 0) == number
    for wrong in ((Topic.SEAT, 2, 0), (Topic.SEAT, None, 0), (Topic.DRAW, 1, 0), (Topic.SEAT, 1, 1)):
        with pytest.raises(questions.Closed):
            await find(*wrong)
    world.clock.jump(seconds=61)
    with pytest.raises(questions.Closed):
        await find(Topic.SEAT, 1, 0)


async def test_m88_learn_takes_up_a_guided_match_however_far_it_has_got(world):
    async def learn():
        guided = terms(world, pace=Pace.NONE, guided=True)
        match, is_new = await world.app.write(lobby.open_guided, guided, person(world.alice))
        return match.id, is_new

    assert await learn() == (1, True)
    await world.app.write(lambda tx: setattr(load(tx, 1).row, "turn", 9))
    assert await learn() == (1, False)
    await world.app.write(seating.resign, 1, person(world.alice))
    assert await learn() == (2, True)


@pytest.mark.parametrize(("ending", "strikes"), [(Ending.DECISION, 1), (Ending.DEADLINE, 0)])
async def test_m87_a_no_show_has_not_seen_a_match_through_however_it_ends(world, ending, strikes):
    def end(tx):
        stored = load(tx, 1)
        stored.seats[0].turned_up, stored.seats[1].strikes = True, strikes
        progress.advance(tx, stored, stored.match.end(ending, (0,)), None)

    await seat(world)
    await write(world, end)
    # Bob has not played in this one either, but Alice resigns before he could miss a turn.
    await write(world, seating.resign, await seat(world), person(world.alice))
    found = [
        await world.app.read(records.of_person, world.guild.id, each.id) for each in (world.alice, world.bob)
    ]
    assert [(record.finished, record.played) for record in found] == [(2, 2), (1, 2)]


async def test_m87_stats_say_which_figures_leave_out_unrated_matches(world):
    await beat(world, world.alice, world.bob)
    await write(world, seating.resign, await seat(world, turn=3, friendly=True), person(world.bob))
    rated, everything = (await world.ask(world.alice, "stats")).content.split("**All matches, rated or not**")
    assert "· rated matches" in rated and "won 1, drew 0" in rated and "v bob: won 2" in everything


async def ready_lobby(world):
    """Alice's challenge, which Bob has accepted."""
    await write(world, lobby.open_lobby, terms(world), person(world.alice), person(world.bob))
    await write(world, lobby.accept, 1, 0, person(world.bob))


async def test_a_lobby_is_started_only_by_someone_in_it_and_not_across_a_new_block(world):
    await ready_lobby(world)
    with pytest.raises(Refusal, match="Only someone who is seated"):
        await world.app.write(lobby.start, 1, person(world.carol))
    await world.app.write(blocks.block, world.bob.id, world.alice.id)
    with pytest.raises(Refusal, match="cannot be seated together"):
        await world.app.write(lobby.start, 1, person(world.alice))


async def test_a_lobby_that_is_joined_just_as_it_falls_due_does_not_expire(world):
    await write(world, lobby.open_lobby, terms(world), person(world.alice))
    await write(world, lobby.join, 1, 0, person(world.bob), None)
    await write(world, lobby.expire, 1)
    assert (await world.stored()).row.stage is Stage.LOBBY


async def test_an_offer_is_looked_up_only_for_whoever_it_was_made_to(world):
    await seat(world)
    number = await world.app.write(lambda tx: questions.ask(tx, Topic.SEAT, 1, asked_id=world.carol.id).id)
    assert await world.app.read(questions.number_of, 1, Topic.SEAT, world.carol.id) == number
    with pytest.raises(questions.Closed):
        await world.app.read(questions.number_of, 1, Topic.SEAT, world.dave.id)


async def test_a_confirmation_lapses_when_a_seat_changes_hands_and_a_draw_moves_no_leaver(world):
    await four(world, turn=9)
    number = await world.app.write(questions.ask_to_confirm, world.bob.id, 1)
    await write(world, seating.resign, 1, person(world.alice))
    with pytest.raises(questions.Closed):
        await world.app.write(questions.confirm, number, world.bob.id, 1)
    await write(world, moderation.decide, 1, world.mod.id, None)
    assert ratings(world) == dict.fromkeys(("bob", "carol", "dave"), (0, 1, 0))
    met = dict(world.sql("SELECT name, opponents FROM ratings"))
    assert met == {"bob": 1, "carol": 1, "dave": 3}, "a teammate is no opponent"
