"""Input as people and their phones give it."""

import re

import pytest

from engine.registry import find_game
from engine.whisperer.content.decks import encode_deck, find_starter
from tests.mishaps.tables import duel, seat
from tests.world import button

pytestmark = pytest.mark.usefixtures("blank_boards")
CONTENT = find_game("whisperer").content()


def code_of(starter):
    return encode_deck(CONTENT, find_starter(CONTENT, starter).cards)


async def exported(world, name):
    return re.search(r"`(\w+)`", (await world.ask(world.alice, "deck export", name=name)).content)[1]


async def suggestions(world, command, option, typed=""):
    return await world.alice.autocomplete(world.channel, command, option, typed)


async def test_a_time_zone_means_what_people_mean_and_the_reply_shows_their_time(world):
    # It is noon in Greenwich, on 2 March.
    for typed, local in (("GMT+2", "14:00"), ("UTC+2", "14:00"), ("PST", "04:00"), ("utc-3:30", "08:30")):
        assert f"it is now {local}" in (await world.ask(world.alice, "settings", timezone=typed)).content


async def test_quiet_hours_follow_an_offset(world):
    _, waiter = await duel(world)
    await world.ask(waiter, "settings", timezone="GMT+2", quiet="13-16")
    await world.pass_turn()
    assert world.clock.stamp(hours=2 + 12) in (await world.last_post()).content


@pytest.mark.parametrize(
    ("command", "option", "typed"),
    [
        ("settings", "timezone", "pst"),
        ("settings", "timezone", "+2"),
        ("deck export", "name", "fire"),
        ("card", "name", "fire"),
        ("rules", "topic", "turn"),
        ("match log", "match", ""),
    ],
)
async def test_a_suggestions_label_does_what_its_value_does(world, command, option, typed):
    await seat(world)
    offered = await suggestions(world, command, option, typed)
    assert offered
    for choice in offered[:2]:
        by_label, by_value = [
            (await world.ask(world.alice, command, **{option: choice[part]})).content
            for part in ("name", "value")
        ]
        assert by_label == by_value and re.search(r"\*\*|###", by_value), "A refusal has no heading."


async def test_a_deck_named_like_a_starter_hides_it_nowhere(world):
    await world.ask(world.alice, "deck import", name="Fire", code=code_of("water"))
    offered = await suggestions(world, "deck export", "name", "fire")
    assert [await exported(world, each["name"]) for each in offered] == [code_of("water"), code_of("fire")]
    for part in ("name", "value"):
        match_id = await seat(world, game="whisperer")
        offered = await suggestions(world, "move", "action", "deck ")
        starter = next(each for each in offered if each["name"].startswith("deck fire"))
        await world.ask(world.alice, "move", action=starter[part])
        assert (await world.entries(match_id))[-1].action == "deck fire"
        await world.resign(world.alice, match_id)


async def test_an_import_asks_before_it_replaces_a_deck_and_gives_the_old_code(world):
    await world.ask(world.alice, "deck create", name="Mine", starter="fire")
    question = await world.ask(world.alice, "deck import", name="mine", code=code_of("water"))
    assert code_of("fire") in question.content and await exported(world, "Mine") == code_of("fire")
    control = button(question, "Replace it")["custom_id"]
    assert code_of("fire") in (await world.press(world.alice, question, "Replace it")).content
    assert await exported(world, "Mine") == code_of("water")
    assert "no longer open" in (await world.press_id(world.alice, control)).content


@pytest.mark.parametrize("size", [0, 36, 41])
async def test_the_code_of_a_deleted_deck_brings_it_back_though_it_is_unfinished(world, size):
    cards = [card.id for card in CONTENT.cards for _ in range(3)][:size]
    code = encode_deck(CONTENT, {card: cards.count(card) for card in cards})
    await world.ask(world.alice, "deck create", name="Draft")
    world.sql("UPDATE saved SET value = ?", code)
    given = re.search(r"`(\w+)`", (await world.ask(world.alice, "deck delete", name="Draft")).content)[1]
    await world.ask(world.alice, "deck import", name="Back", code=given)
    assert await exported(world, "Back") == code


async def test_a_list_with_a_bad_count_has_its_other_problems_named_too(world):
    listing = f"0 {CONTENT.cards[0].name}\n9 {CONTENT.cards[1].name}\n2 Unheard Of\n"
    reply = await world.ask(world.alice, "deck import", file=("deck.txt", listing.encode()))
    assert "Nothing was saved" in reply.content
    assert CONTENT.cards[1].name in reply.content and "Unheard Of" in reply.content
