import re

from engine.registry import find_game
from engine.whisperer.content.decks import decode_deck, encode_deck, find_starter
from engine.whisperer.content.lists import write_list
from tests.world import button, menus, picture

CONTENT = find_game("whisperer").content()
FIRE = find_starter(CONTENT, "fire").cards


async def saved_deck(world, name):
    reply = await world.ask(world.alice, "deck export", name=name)
    return decode_deck(CONTENT, re.search(r"`(\w+)`", reply.content)[1])


async def test_a_deck_is_built_with_menus(world):
    first, second = [card for card in CONTENT.cards if card.element == "water"][:2]
    editor = await world.ask(world.alice, "deck create", name="Mine")
    assert editor.ephemeral and "add 40" in editor.content
    await world.press(world.alice, editor, "Water")
    add, fill = menus(editor)
    await world.alice.select(editor, [first.id, second.id], custom_id=add["custom_id"])
    await world.alice.select(editor, [second.id], custom_id=fill["custom_id"])
    assert await saved_deck(world, "mine") == {first.id: 1, second.id: 3}
    await world.restart()
    await world.alice.select(editor, [first.id, second.id], custom_id=menus(editor)[2]["custom_id"])
    assert await saved_deck(world, "mine") == {second.id: 2}


async def test_a_list_is_imported_from_a_file_a_form_or_a_code(world):
    listing = write_list(CONTENT, FIRE)
    reply = await world.ask(
        world.alice,
        "deck import",
        name="File",
        file=("deck.txt", listing.replace("\n", "\r\n").encode("utf-16")),
    )
    assert "ready to play" in reply.content and (await picture(reply)).width >= 900
    await world.alice.submit_modal(
        await world.alice.slash(world.channel, "deck import"), {"name": "Form", "list": listing.upper()}
    )
    exported = await world.ask(world.alice, "deck export", name="form")
    assert (await exported.attachments[0].read()).decode().strip() == listing
    for _ in range(2):
        await world.ask(world.alice, "deck import", code=re.search(r"`(\w+)`", exported.content)[1])
    for name in ("File", "Form", "Imported deck", "Imported deck 2"):
        assert await saved_deck(world, name) == FIRE


async def test_a_wrong_list_gets_every_problem_and_the_saved_deck_is_untouched(world):
    await world.ask(world.alice, "deck create", name="Mine", starter="fire")
    name = CONTENT.cards[0].name
    wrong = f"3 {name[:-1]}q\n" + "".join(f"1 Unheard Of {'z' * n}\n" for n in range(1, 80))
    reply = await world.ask(world.alice, "deck import", name="Mine", file=("deck.txt", wrong.encode()))
    assert f"Did you mean {name}" in reply.content
    assert "80" in (await reply.attachments[0].read()).decode()
    assert (
        "64 KB"
        in (await world.ask(world.alice, "deck import", name="Mine", file=("big", b"x" * 65537))).content
    )
    assert await saved_deck(world, "Mine") == FIRE


async def test_decks_are_private_limited_and_can_be_deleted(world):
    await world.ask(world.alice, "deck create", name="Secret", starter="fire")
    assert "nothing called" in (await world.ask(world.bob, "deck show", name="Secret")).content
    assert not await world.bob.autocomplete(world.channel, "deck edit", "name", "")
    assert "already have" in (await world.ask(world.alice, "deck create", name="secret")).content
    for number in range(24):
        world.sql(
            "INSERT INTO saved SELECT NULL, user_id, game, ?, value FROM saved LIMIT 1", f"{'*' * 37}{number}"
        )
    assert "limit" in (await world.ask(world.alice, "deck create", name="One more")).content
    assert len(menus(await world.ask(world.alice, "deck list"))[0]["options"]) == 25
    await world.ask(world.alice, "deck delete", name="Secret")
    assert "24 of 25" in (await world.ask(world.alice, "deck list")).content


async def test_an_unfinished_deck_cannot_be_played_and_a_saved_one_can_be_named(world):
    await world.ask(world.alice, "deck create", name="Empty")
    await world.ask(world.alice, "deck create", name="My Best", starter="water")
    await world.begin("whisperer")
    panel = await world.press(world.alice, await world.last_post(), "Play")
    assert "exactly 40" in (await world.choose(world.alice, panel, "Empty")).content
    await world.ask(world.alice, "move", action="deck my best")
    assert (await world.entries())[
        -1
    ].action == f"deck {encode_deck(CONTENT, find_starter(CONTENT, 'water').cards)}"


async def test_a_saved_deck_or_a_starter_is_shown_and_a_saved_one_reopened(world):
    await world.ask(world.alice, "deck create", name="Mine", starter="fire")
    for name in ("mine", "water"):
        shown = await world.ask(world.alice, "deck show", name=name)
        assert shown.ephemeral and "ready to play" in shown.content and (await picture(shown)).width >= 900
    editor = await world.ask(world.alice, "deck edit", name="MINE")
    assert {option["value"] for option in menus(editor)[-1]["options"]} == set(FIRE)


async def test_m83_the_question_describes_the_new_deck_and_can_be_declined(world):
    await world.ask(world.alice, "deck create", name="Mine", starter="fire")
    short = write_list(CONTENT, FIRE).replace("3 Spark", "Qwerty Uiop")
    question = await world.ask(world.alice, "deck import", name="Mine", file=("deck.txt", short.encode()))
    assert "New: 37 Fire. A deck is exactly 40 cards and this has 37" in question.content
    assert "passed over: “Qwerty Uiop”" in question.content
    replace = button(question, "Replace it")["custom_id"]
    assert "unchanged" in (await world.press(world.alice, question, "Keep the old one")).content
    assert "no longer open" in (await world.press_id(world.alice, replace)).content
    assert await saved_deck(world, "Mine") == FIRE
