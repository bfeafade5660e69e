"""A button answers only the question that it was put under, and replies are true."""

import re

import pytest

from benchmarks.offline import play_on
from benchmarks.thumb import next_tap
from bot.service.matches.stored import load
from engine.core.game import Level
from tests.mishaps.tables import MESSAGES, duel, four, said, seat
from tests.world import button, controls, labels

pytestmark = pytest.mark.usefixtures("blank_boards")


async def with_buttons(world, label):
    return [post for post in await world.posts() if any(each.startswith(label) for each in labels(post))]


async def test_accept_under_a_declined_offer_does_not_answer_the_next(world):
    await duel(world, turn=3)
    await world.ask(world.alice, "match draw")
    first = await world.last_post()
    await world.press(world.bob, first, "Decline")
    assert not await with_buttons(world, "Accept")
    await world.ask(world.bob, "match draw")
    second = await world.last_post()
    for label in ("Accept", "Decline"):
        assert "no longer open" in (await world.press_again(world.alice, first, label)).content
    assert "drawn" in (await world.press(world.alice, second, "Accept")).content
    assert not await with_buttons(world, "Accept")


async def test_an_offer_that_is_put_again_in_the_morning_loses_its_buttons_in_both_places(world):
    await duel(world, turn=3)
    await world.ask(world.bob, "settings", quiet="11-15")
    await world.ask(world.alice, "match draw")
    await world.wait(hours=3)
    assert "offers a draw" in world.pings(world.bob)[-1]
    await world.press(world.bob, await world.last_post(), "Decline")
    assert not await with_buttons(world, "Accept")


async def test_an_expired_lobby_loses_its_buttons_and_its_opener_is_told(world):
    lobby = await world.ask(world.alice, "play", game="soul-gems")
    await world.wait(days=3)
    assert "expired" in world.pings(world.alice)[-1]
    assert not labels(next(each for each in world.channel.history() if each.id == lobby.id))


async def offer_of_an_absent_players_seat(world):
    gone, stayer = await duel(world, pace="none")
    world.guild.remove_member(gone)
    number = (await world.stored()).seat_of(gone.id).seat + 1
    await world.ask(stayer, "match substitute", to=world.carol, seat=number)
    return gone, await world.last_post()


@pytest.mark.parametrize("since", ["returned", "played", "a month"])
async def test_an_old_offer_of_an_absent_players_seat_ejects_nobody(world, since):
    gone, offer = await offer_of_an_absent_players_seat(world)
    if since == "a month":
        await world.wait(days=30)
    else:
        world.guild.add_member(gone.user)
    if since == "played":
        await world.pass_turn()
    assert "no longer open" in (await world.press_again(world.carol, offer, "Take the seat")).content
    assert gone.id in (await world.stored()).people
    assert not await with_buttons(world, "Take the seat")


async def test_an_offer_names_the_game_side_and_character_and_can_be_withdrawn(world):
    await four(world, turn=1)
    reply = await world.ask(world.bob, "match substitute", to=world.mod)
    offer, character = await world.last_post(), (await world.stored()).match.view(None).roles[1]
    assert all(
        word in offer.content for word in ("Cataclysm", "Heroes", character, world.clock.stamp(days=3))
    )
    assert "not on offer to you" in (await world.press(world.dave, offer, "Decline")).content
    assert "withdrawn" in (await world.press(world.bob, reply, "Withdraw")).content
    assert "no longer open" in (await world.press_again(world.mod, offer, "Take the seat")).content
    assert "You withdrew" in (await world.ask(world.bob, "match substitute", to=world.mod)).content


async def test_a_roll_that_is_tapped_twice_keeps_its_result(world):
    actor, _ = await duel(world)
    panel = await world.press(actor, await world.last_post(), "Play")
    match, (_, number) = (await world.stored()).match, await world.awaited()
    question = await world.press(actor, panel, "Break")
    control = next_tap(controls(question), match, number, ("break",))[0]["custom_id"]
    first, second = [(await world.press_id(actor, control)).content for _ in range(2)]
    (rolls,) = [entry.rolls for entry in await world.entries() if entry.action == "break"]
    told = [line for line in first.splitlines() if line.startswith("> ")]
    assert ", ".join(str(face) for _, face in rolls) in "".join(told)
    assert all(line in second for line in told) and "already played" in second


async def test_learn_tapped_twice_makes_one_match(world):
    page = await world.ask(world.alice, "help", topic="learn")
    control = button(page, "Learn Soul Gems")["custom_id"]
    for _ in range(2):
        await world.press_id(world.alice, control)
    assert world.sql("SELECT count(*) FROM matches") == [(1,)]


async def test_when_both_tap_rematch_the_second_accepts_and_the_seats_are_swapped(world):
    await duel(world)
    await world.resign(world.alice)
    result = await world.last_post()
    await world.press(world.alice, result, "Rematch")
    await world.press(world.bob, await world.press(world.bob, result, "Rematch"), "Start")
    rematch = await world.stored(2)
    assert [each.name for each in rematch.seats] == ["bob", "alice"] and rematch.match.waiting_on


async def test_a_rematch_of_four_gives_a_hero_the_villains_seat(world):
    await four(world)
    await world.resign(world.dave)
    await world.press(world.dave, await world.last_post(), "Rematch")
    *heroes, villain = [each.name for each in (await world.stored(2)).seats]
    assert "dave" in heroes and {*heroes, villain} == {"alice", "bob", "carol", "dave"}


@pytest.mark.parametrize(
    ("command", "options", "warning", "label", "reply"),
    [
        ("match substitute", {"computer": True}, "will be called off", "Give it up", "is called off"),
        ("match draw", {}, "ends at once", "Draw it", "is drawn"),
        ("match resign", {}, "ends the match", "Resign", "have resigned"),
    ],
)
async def test_whatever_ends_a_match_asks_first_and_says_what_happened(
    world, command, options, warning, label, reply
):
    await seat(world, world.alice, Level.RANDOM, game="whisperer")
    question = await world.ask(world.alice, command, **options)
    assert warning in question.content and not (await world.stored()).match.outcome
    assert reply in (await world.press(world.alice, question, label)).content
    assert (await world.stored()).match.outcome


async def test_a_confirmation_lapses_with_time_or_when_what_it_foretold_changes(world):
    await four(world, turn=5)
    await world.resign(world.carol)
    question = await world.ask(world.alice, "match resign")
    assert "goes on" in question.content
    await world.resign(world.bob)
    assert "no longer open" in (await world.press(world.alice, question, "Resign")).content
    question = await world.ask(world.alice, "match resign")
    await world.wait(minutes=16)
    assert "no longer open" in (await world.press(world.alice, question, "Resign")).content
    assert not (await world.stored()).match.outcome


async def test_withdrawing_a_draw_offer_is_not_called_declining_it(world):
    await duel(world)
    await world.ask(world.alice, "match draw")
    assert "withdrawn" in (await world.press(world.alice, await world.last_post(), "Decline")).content
    assert "You withdrew" in (await world.ask(world.alice, "match draw")).content
    assert "declin" not in await said(world)


async def test_a_refused_command_saves_none_of_its_parts(world):
    refusal = await world.ask(world.alice, "settings", text_boards=True, block=world.alice)
    assert "cannot block yourself" in refusal.content
    assert "☐ Text boards" in labels(await world.ask(world.alice, "settings"))


@pytest.mark.parametrize("order", ["0101", "1010"])
async def test_the_latest_post_is_true_in_whatever_order_hands_are_settled(world, order):
    await seat(world, game="whisperer")
    for number in map(int, order):
        actor, match = (world.alice, world.bob)[number], (await world.stored()).match
        await world.ask(actor, "move", action=match.default_action(number))
        head = (await world.last_post()).content.splitlines()[0]
        awaited = [world.member(each) for each in (await world.stored()).awaited_people]
        if "your turn" in head:
            assert {int(each) for each in re.findall(r"<@(\d+)>", head)} >= {each.id for each in awaited}
        else:
            assert all(each.name in head for each in awaited)
    (first,) = awaited
    assert world.other(first).name not in head and world.other(first).mention not in head


@pytest.mark.parametrize("game", ["soul-gems", "whisperer"])
async def test_the_feed_links_to_the_thread_and_a_result_gives_its_winner_and_its_reason_once(world, game):
    feed = world.guild.create_text_channel("feed")
    await world.ask(world.mod, "admin feed", channel=feed)
    await seat(world, game=game, turn=3 * (game == "soul-gems"))
    assert (await world.place()).is_thread and (await world.place()).mention in feed.last_message.content
    if game == "soul-gems":
        await world.resign(world.alice)
    else:
        await world.app.outbox.stop(grace=0)
        await world.app.write(lambda tx: play_on(tx, load(tx, 1), 200))
        world.sql("DELETE FROM outbox")
        await world.restart()
        while not (match := (await world.stored()).match).outcome:
            await world.ask(
                (await world.awaited())[0], "move", action=match.advise(match.waiting_on[0], "easy")
            )
    stored = await world.stored()
    winner, reason = stored.seats[stored.row.winners[0]].name, stored.row.result.partition("Player")[2][3:-1]
    for post in (await world.last_post(), feed.last_message):
        assert f"{winner} wins" in post.content and post.content.count(reason) == 1


@pytest.mark.parametrize("first", ["blocker", "blocked", "both"])
async def test_a_block_holds_in_someone_elses_lobby(world, first):
    lobby = await world.ask(world.carol, "play", game="cataclysm")
    one, other = (world.bob, world.alice) if first == "blocked" else (world.alice, world.bob)
    await world.press(one, lobby, "Join Heroes")
    if first == "both":
        await world.press(other, lobby, "Join Heroes")
        await world.press(world.dave, lobby, "Join Villain")
    await world.ask(world.alice, "settings", block=world.bob)
    refusal = await world.press(other, lobby, "Start" if first == "both" else "Join Villain")
    assert refusal.ephemeral and "cannot" in refusal.content and (await world.stored()).row.stage == "lobby"


async def test_a_block_holds_when_a_seat_is_offered(world):
    await duel(world)
    await world.ask(world.alice, "match substitute", to=world.carol)
    await world.ask(world.bob, "settings", block=world.carol)
    assert "cannot join" in (await world.press(world.carol, await world.last_post(), "Take the seat")).content


async def test_the_help_says_that_undo_stops_at_the_end_of_a_turn(world):
    assert "the end of a turn" in (await world.ask(world.alice, "help", topic="turn")).content


async def test_a_substitute_in_a_paused_match_is_not_told_to_play(world):
    actor, _ = await duel(world)
    await world.ask(world.mod, "admin pause", match="1")
    await world.hand_on(actor, world.carol)
    assert "is paused" in world.pings(world.carol)[-1]


async def test_a_held_up_ping_leaves_out_whoever_has_played_meanwhile(world):
    await seat(world, game="whisperer")
    await world.ask(world.mod, "admin pause", match="1")
    world.env.inject_error("POST", MESSAGES, status=503)
    await world.ask(world.mod, "admin resume", match="1")
    assert await world.pass_turn() is world.alice
    await world.wait(minutes=1)
    assert (await world.last_post()).content.startswith(f"{world.bob.mention} **")
