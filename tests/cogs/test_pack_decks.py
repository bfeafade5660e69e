"""/deck with a server's pack."""

import re

from tests.packs import imps, keep, remove
from tests.world import menus


def pack(*names):
    cards = (
        f'[[card]]\nname = "{name}"\nelement = "fire"\ncost = 1\nattack = 1\nhealth = 1\n' for name in names
    )
    return f'game = "whisperer"\nname = "Zoo"\n{"".join(cards)}'.encode()


NAMES = ("Ape", "Bee", "Cod", "Doe", "Elk")


async def test_a_deck_is_built_with_a_pack_and_follows_its_versions(world):
    alice, server = world.alice, world.guild.id
    await keep(world.app, server, pack(*NAMES))
    assert len(await alice.autocomplete(world.channel, "deck create", "pack", "z")) == 1
    editor = await world.ask(alice, "deck create", name="Mine", pack="zoo", starter="Fire plus")
    assert "Zoo · 40 cards, ready" in editor.content
    await alice.select(editor, ["ape"], custom_id=menus(editor)[-1]["custom_id"])
    assert menus(editor)[0]["options"][0]["label"] == "Ape · 2 in deck"
    await world.press(alice, editor, "1 of 2 ▶")
    assert menus(editor)[0]["options"][0]["value"] == "cinder-drake"

    exported = await world.ask(alice, "deck export", name="Mine")
    code, listing = re.search(r"`(\w+)`", exported.content)[1], await exported.attachments[0].read()
    assert "Zoo" in (await world.ask(alice, "deck import", name="Copy", file=("deck.txt", listing))).content
    assert code in (await world.ask(alice, "deck export", name="Copy")).content

    await keep(world.app, server, pack(*NAMES[1:]))
    assert "2 cards that this version" in (await world.ask(alice, "deck edit", name="Mine")).content

    await remove(world.app, server, "Zoo")
    await keep(world.app, server + 1, pack(*NAMES))
    for command, options in (("deck edit", {"name": "Mine"}), ("deck import", {"code": code})):
        assert "for the pack “Zoo”. Open it in" in (await world.ask(alice, command, **options)).content
    assert "no pack" in (await world.ask(alice, "deck show", name="Fire plus", pack="Zoo")).content
    exported = await world.ask(alice, "deck export", name="Mine")
    assert code in exported.content and not exported.attachments
    assert "Mine · Zoo · 39 cards" in (await world.ask(alice, "deck list")).content


async def test_a_match_offers_only_the_saved_decks_that_its_pack_can_use(world):
    alice, server = world.alice, world.guild.id
    await keep(world.app, server, pack("Ape"))
    await keep(world.app, server, imps())
    await world.ask(alice, "deck create", name="Plain", starter="Fire")
    for name in ("Zoo", "Imps"):
        await world.ask(alice, "deck create", name=f"For {name}", pack=name, starter="Fire")
    cases = ({"pack": "Zoo"}, ["Plain", "For Zoo"]), ({}, ["Plain"])
    for number, (options, offered) in enumerate(cases, 1):
        await world.ask(alice, "play", game="whisperer", computer="easy", **options)
        panel = await world.press(alice, await world.last_post(number), "Play")
        (mine,) = (menu for menu in menus(panel) if menu["placeholder"] == "One that you saved")
        assert [each["label"] for each in mine["options"]] == offered


async def test_a_deck_whose_code_is_too_long_to_suggest_is_played_by_its_name(world):
    alice, name = world.alice, "Ж" * 32
    await keep(world.app, world.guild.id, pack(*NAMES).replace(b"Zoo", name.encode()))
    await world.ask(alice, "deck create", name="water", pack=name, starter="Fire plus")
    await world.begin("whisperer", pack=name)
    suggested = await alice.autocomplete(world.channel, "move", "action", "deck ")
    await world.ask(alice, "move", action=suggested[0]["value"])
    side = (await world.stored()).match.state.sides[0]
    assert suggested[0]["name"].startswith("deck water") and "ape" in side.deck + side.hand
