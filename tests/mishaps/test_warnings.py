"""A player hears what a clock is about to cost them, and it costs no more than they heard."""

from dataclasses import replace

import pytest

from bot.service import moderation
from bot.service.accounts import absences
from bot.service.accounts.configuring import Wishes, configure
from bot.service.clocks import running
from bot.service.lifecycle import progress, starting
from bot.service.matches.stored import load
from bot.service.turns import draws, timeouts
from bot.values import DAY, HOUR, Pace, Reminders, Terms, Venue
from engine.registry import find_game
from tests.mishaps.tables import duel, four, person, ratings, seat, turn_of, write
from tests.mishaps.test_clocks import is_due_in
from tests.world import labels

pytestmark = pytest.mark.usefixtures("blank_boards")

LOSS = "Miss this turn and you lose the match."


async def screens(world, actor):
    """The person's last ping, their panel and their /turns."""
    panel = await world.press(actor, await board(world), "Play")
    return [world.pings(actor)[-1], panel.content, (await world.ask(actor, "turns")).content]


async def board(world):
    return next(post for post in reversed(await world.posts()) if "Play" in labels(post))


async def others_play(world, actor):
    """Everyone else plays harmlessly until this person is awaited."""

    def play(tx):
        stored = load(tx, 1)
        while actor.id not in stored.awaited_people:
            number = stored.match.waiting_on[0]
            after = stored.match.play(number, stored.match.default_action(number))
            progress.advance(tx, stored, after, stored.seats[number].user_id)

    await write(world, play)


async def test_a_clock_does_not_start_until_its_ping_has_been_posted(world):
    await duel(world)
    courier, world.app.outbox.courier = world.app.outbox.courier, None
    await world.pass_turn()
    await world.wait(hours=13)
    assert await turn_of(world) == 2
    world.app.outbox.courier = courier
    await world.wait()
    assert await is_due_in(world, hours=12)


async def test_a_late_ping_for_an_earlier_turn_starts_no_clock_for_this_one(world):
    _, waiter = await duel(world)
    courier, world.app.outbox.courier = world.app.outbox.courier, None
    for _ in range(3):
        await world.pass_turn()
    running = []

    async def watched(parcel):
        running.append((await world.stored()).seat_of(waiter.id).since is not None)
        return await courier(parcel)

    world.app.outbox.courier = watched
    await world.wait()
    assert running == [False] * 3 and (await world.stored()).seat_of(waiter.id).since is not None


async def test_a_miss_pings_its_player_and_all_that_they_then_see_states_the_stake(world):
    late, other = await duel(world, turn=3)
    assert not any("Miss" in text for text in await screens(world, late))
    await world.wait(hours=12)
    assert "Miss your next turn too and you lose the match." in world.pings(late)[-1]
    assert "Miss this" not in world.pings(other)[-1]
    await world.pass_turn()
    assert all(LOSS in text for text in await screens(world, late))
    await world.wait(hours=9)
    assert "reminder" in world.pings(late)[-1] and LOSS in world.pings(late)[-1]
    await world.wait(hours=3)
    assert ratings(world)[late.name] == (0, 0, 1)


async def test_playing_ends_the_warning(world):
    late, _ = await duel(world, turn=3)
    await world.wait(hours=12)
    for _ in range(3):
        await world.pass_turn()
    assert not any("Miss this" in text for text in await screens(world, late))
    assert await is_due_in(world, hours=12)


async def test_a_bank_that_is_low_says_what_it_will_cost(world):
    late, _ = await duel(world, turn=3, pace="2d+6h")
    assert not any("Miss" in text for text in await screens(world, late))
    await world.wait(hours=50)
    assert all(LOSS in text for text in await screens(world, late))


async def test_a_low_bank_says_so_with_no_reminder_and_in_the_next_turns_ping(world):
    late, _ = await duel(world, turn=3, pace="2d+6h")
    await write(world, configure, late.id, Wishes(reminders=Reminders.OFF))
    await world.wait(hours=50)
    assert LOSS in (await world.ask(late, "turns")).content
    await world.reach_turn(5)
    assert LOSS in world.pings(late)[-1]


async def three_heroes(world):
    await seat(world, *[world.alice] * 3, world.bob, game="cataclysm", turn=1)
    await others_play(world, world.alice)


async def test_with_three_heroes_a_turn_played_in_time_clears_a_miss_in_another_seat(world):
    await three_heroes(world)
    for _ in range(3):
        await world.wait(hours=12)
        for _ in range(2):
            await others_play(world, world.alice)
            await world.pass_turn()
        await others_play(world, world.alice)
    stored = await world.stored()
    assert len(stored.seats_of(world.alice.id)) == 3 and stored.row.stage == "live"


async def test_with_three_heroes_two_misses_in_a_row_cost_what_was_said(world):
    await three_heroes(world)
    await world.wait(hours=12)
    await others_play(world, world.alice)
    assert (await world.stored()).row.stage == "live" and LOSS in world.pings(world.alice)[-1]
    await world.wait(hours=12)
    assert ratings(world) == {"alice": (0, 0, 1), "bob": (1, 0, 0)}


async def test_a_hero_who_loses_the_seat_is_warned_of_that_and_told(world):
    await four(world, turn=1)
    await others_play(world, world.alice)
    await world.wait(hours=12)
    await others_play(world, world.alice)
    assert "Miss this turn and the computer takes your place." in world.pings(world.alice)[-1]
    await world.wait(hours=12)
    assert "the computer has your seat." in world.pings(world.alice)[-1]
    assert world.alice.id not in (await world.stored()).people


@pytest.mark.parametrize("pace", ["12h", "none"])
async def test_the_end_of_an_absence_pings_whoever_is_awaited_once(world, pace):
    actor, waiter = await duel(world, pace=pace)
    await world.wait(hours=2)
    for each in (actor, waiter):
        await write(world, absences.go_away, each.id, 2)
    before = [len(world.pings(each)) for each in (actor, waiter)]
    await world.wait(days=2)
    await world.wait(minutes=0)
    assert [len(world.pings(each)) for each in (actor, waiter)] == [before[0] + 1, before[1]]
    assert "Your time away is over" in world.pings(actor)[-1]
    assert await is_due_in(world, hours=10) == (pace == "12h")


async def test_a_turn_that_comes_during_an_absence_waits_for_the_ping_at_its_end(world):
    _, waiter = await duel(world)
    await write(world, absences.go_away, waiter.id, 2)
    await world.pass_turn()
    courier, world.app.outbox.courier = world.app.outbox.courier, None
    await world.wait(days=2)
    await world.wait(days=1)
    world.app.outbox.courier = courier
    await world.wait()
    assert "Your time away is over" in world.pings(waiter)[-1]
    assert await is_due_in(world, hours=12)


async def test_someone_who_says_that_they_are_back_is_not_told_so(world):
    actor, _ = await duel(world)
    await write(world, absences.go_away, actor.id, 2)
    await world.wait(days=1)
    await write(world, absences.go_away, actor.id, 0)
    await world.wait()
    assert await is_due_in(world, hours=12)
    assert not any("time away" in text for text in world.pings(actor))


async def test_quiet_hours_change_at_most_once_a_week_in_a_match(world):
    for actor in (world.alice, world.bob):
        await write(world, configure, actor.id, Wishes(quiet="01:00-02:00"))
    _, mover = await duel(world, pace="none")

    async def hours_in_force_after(**wishes):
        await write(world, configure, mover.id, Wishes(**wishes))
        await world.pass_turn()
        in_force = (await world.stored()).seat_of(mover.id).quiet
        await world.pass_turn()
        return in_force

    assert await hours_in_force_after(quiet="03:00-04:00") == "UTC 180 240"
    await world.wait(days=6, hours=23)
    assert await hours_in_force_after(quiet="05:00-06:00") == "UTC 180 240"
    assert await hours_in_force_after(quiet="03:00-04:00", zone="Asia/Tokyo") == "UTC 180 240"
    await world.wait(hours=1)
    assert await hours_in_force_after() == "Asia/Tokyo 180 240"


async def test_an_offer_that_has_ended_no_longer_says_that_it_stands(world):
    actor, waiter = await duel(world)
    await write(world, draws.offer, 1, person(actor))
    offer = await world.last_post()
    assert "It stands until" in offer.content
    await world.press(waiter, offer, "Decline")
    (edited,) = (post for post in await world.posts() if post.id == offer.id)
    assert edited.content == "**Soul Gems #1**: This offer of a draw is no longer open." and not labels(
        edited
    )


async def test_one_hour_is_one_hour_and_one_person_is_named_once(world):
    await seat(world, *[world.alice] * 3, world.bob, game="cataclysm")
    reply = await world.ask(world.bob, "match extend", hours=1)
    assert reply.content == "You have given 1 more hour."
    assert "bob gives alice 1 more hour, until" in (await world.last_post()).content


async def test_a_correction_is_not_laid_at_the_door_of_those_whom_it_pings(world):
    actor, _ = await duel(world, turn=3)
    await world.resign(actor)
    await write(world, moderation.decide, 1, world.mod.id, None, False)
    assert f"The result of **Soul Gems #1** was corrected by {world.mod.mention}." in world.pings(actor)[-1]


async def test_two_misses_in_set_up_count_as_one(world):
    game = find_game("whisperer")
    terms = Terms(game, Venue(world.guild.id, world.channel.id), {}, Pace.HALF_DAY)
    await write(world, starting.start_match, terms, [person(world.alice), person(world.bob)])
    await write(world, timeouts.extend, 1, person(world.alice), 48)
    await world.wait(hours=12)
    await world.pass_turn()
    stored = await world.stored()
    assert stored.row.turn == 0 and stored.awaited_people == {world.alice.id}
    await world.wait(hours=12)
    stored = await world.stored()
    assert stored.row.stage == "live" and stored.row.turn == 1


async def test_seats_that_are_late_together_are_one_miss_and_one_ping(world):
    await seat(world, *[world.alice] * 3, world.bob, game="cataclysm")
    await write(world, timeouts.extend, 1, person(world.alice), 48)
    await world.wait(hours=12)
    assert sum("Your time ran out" in text for text in world.pings(world.alice)) == 1
    assert world.alice.id not in (await world.stored()).awaited_people


async def test_a_new_absence_replaces_the_rest_of_the_present_one(world):
    await write(world, absences.go_away, world.alice.id, 10)
    world.clock.jump(days=2)
    await write(world, absences.go_away, world.alice.id, 3)
    assert await world.app.read(absences.absence, world.alice.id) == (world.app.now() + 3 * DAY, 25)


async def test_a_seat_that_is_offered_to_one_person_cannot_be_taken_by_another(world):
    await duel(world)
    await world.ask(world.alice, "match substitute", to=world.carol)
    assert "not on offer to you" in (await world.press(world.dave, await world.last_post(), "Take")).content
    assert (await world.stored()).people == {world.alice.id, world.bob.id}


async def test_league_matches_do_not_count_against_the_limit_of_live_ones(world, monkeypatch):
    monkeypatch.setattr(starting, "MAX_LIVE_MATCHES", 1)
    await seat(world)
    assert not await world.app.read(starting.has_room, world.alice.id)
    world.sql("UPDATE matches SET league_id = 1")
    assert await world.app.read(starting.has_room, world.alice.id)


async def test_with_three_heroes_the_reminder_and_turns_speak_of_the_lowest_bank(world):
    await seat(world, *[world.alice] * 3, world.bob, game="cataclysm", pace="2d+6h")

    def run_down_the_third(tx):
        seats = load(tx, 1).seats
        seats[3].turned_up = True
        running.keep(tx, seats[2], replace(running.clock_of(seats[2]), budget=4 * HOUR, allotted=4 * HOUR))

    await write(world, run_down_the_third)
    await world.wait(hours=3)
    for text in (world.pings(world.alice)[-1], (await world.ask(world.alice, "turns")).content):
        assert world.clock.stamp(hours=1) in text and "Miss this turn" in text
