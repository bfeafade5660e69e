"""Playing with a server's pack."""

import re

import pytest

from bot.service.matches.info import look_up
from bot.service.packs import uploads
from bot.values import Unrated
from engine.core.packs.problems import BadPack
from engine.play.trial.report import Length, Median, Report
from engine.play.verification import verify
from engine.registry import read_pack
from tests.packs import gems, keep, plain, remove
from tests.world import button, labels, menus, walk

NAME, SHOWN = "*Quick* @here", "\\*Quick\\* @\u200bhere"


async def form_fields(actor, lobby):
    opened = await actor.click(lobby, custom_id=button(lobby, "Options")["custom_id"])
    fields = walk(label["component"] for label in opened.modal["components"])
    return {field["custom_id"]: [each["label"] for each in field["options"]] for field in fields}


async def test_a_match_keeps_its_version_through_an_upload_a_removal_and_a_restart(world, monkeypatch):
    alice, bob, server = world.alice, world.bob, world.guild.id
    await keep(world.app, server, gems(77, NAME))
    lobby = await world.ask(alice, "play", game="soul-gems", opponent=bob, pack=" *QUICK*   @here")
    assert f"**{SHOWN} v1**" in lobby.content and "Unrated (pack)" in lobby.content
    assert "20 → 77" in (await world.press(bob, lobby, "See the pack")).content
    await world.press(bob, lobby, "Accept")
    await keep(world.app, server, gems(88, NAME))
    await world.press(alice, lobby, "Start")
    thread, first = await world.place(), await world.last_post()
    assert thread.name == f"Soul Gems #1 · {NAME} v1 · alice v bob" and f"{SHOWN} v1" in first.content

    await remove(world.app, server, NAME)
    await world.restart()
    await world.reach_turn(2)
    actor, _ = await world.awaited()
    assert (
        f"{SHOWN} v1" in (await world.press(actor, await world.press(actor, first, "Play"), "More")).content
    )
    rules = await world.press(world.carol, first, "Rules")
    assert "20 → 77" in rules.content
    assert "20 → 77" in (await world.ask(world.carol, "rules", thread)).content
    other = await world.choose(world.carol, rules, menus(rules)[0]["options"][0]["label"])
    assert f"{SHOWN} v1" in other.content and "20 → 77" not in other.content

    await world.resign(alice)
    record = await (await world.ask(bob, "match export", thread)).attachments[0].read()
    played = verify(record).match
    assert (played.edition.pack, played.edition.content.numbers.starting_lp) == (NAME, 77)
    assert "has been removed" in (await world.press(bob, await world.last_post(), "Rematch")).content
    monkeypatch.setattr("bot.service.past.history.MAX_RECORD_BYTES", len(record) - 1)
    assert "too large to send" in (await world.ask(bob, "match export", thread)).content


async def test_a_substitute_plays_on_with_a_removed_pack_whose_names_stay_text(world):
    renamed = '[[character]]\nid = "Davin"\nname = "__Dav__ @everyone"\n'
    await keep(world.app, world.guild.id, plain("__Flat__", NAME, renamed))
    await world.begin_four(pack=NAME)
    await world.ask(world.alice, "move", action="pick davin")
    await world.reach_turn(1)
    await remove(world.app, world.guild.id, NAME)
    await world.ask(world.alice, "match substitute", to=world.mod)
    offer = await world.last_post()
    assert f"the pack {SHOWN} v1" in offer.content and "\\_\\_Dav\\_\\_ @\u200beveryone" in offer.content
    await world.press(world.mod, offer, "Take the seat")
    for command in ("board", "hand", "turns", "matches", "match log", "rules"):
        await world.ask(world.mod, command, await world.place())
    match = await world.app.read(look_up, 1)
    assert match.seats_of(world.mod.id) and (match.pack.number, match.unrated) == (1, Unrated.PACK)
    texts = (
        part.get("content") or ""
        for _, body in world.sent()
        for part in (body, *walk(body.get("components") or ()))
    )
    assert not re.findall(r".*(?:__Dav|__Flat|\*Quick\*|@here|@everyone).*", "\n".join(texts))


async def test_a_lobbys_options_offer_the_games_packs_and_its_maps_follow(world):
    alice, bob, server = world.alice, world.bob, world.guild.id
    await keep(world.app, server, gems(30))
    lobby = await world.ask(alice, "play", game="cataclysm", opponent=bob)
    assert "pack" not in await form_fields(alice, lobby) and "See the pack" not in labels(lobby)
    await world.press(bob, lobby, "Accept")

    first = await keep(world.app, server, plain("__Flat__"))
    assert (await form_fields(alice, lobby))["pack"] == ["No pack", "Plains v1"]
    changed = await world.set_options(alice, lobby, pack=first)
    assert "Map: \\_\\_Flat\\_\\_" in changed.content and "will you play?" in changed.content
    await keep(world.app, server, plain("Level"))
    fields = await form_fields(alice, lobby)
    assert fields["pack"] == ["Plains v1", "No pack", "Plains v2"] and "Unrated" not in fields["switches"]
    assert "__Flat__" in fields["map"] and "Level" not in fields["map"]
    kept = await world.set_options(alice, lobby, pace="7d")
    assert "Plains v1" in kept.content and "Flat" in (await world.choose(alice, lobby, "Simple")).content
    standard = await world.set_options(alice, lobby, pack=0)
    assert "Flat" not in standard.content and " · Rated" in standard.content


async def test_an_option_that_gives_its_field_to_the_pack_can_still_be_set_to_each_value(world):
    await keep(world.app, world.guild.id, gems(30))
    lobby = await world.ask(world.alice, "play", game="soul-gems")
    for value in ("wait", "rest"):
        await world.set_options(world.alice, lobby, new_pieces=value)
        assert (await world.app.read(look_up, 1)).options["new-pieces"] == value


async def test_a_pack_is_refused_for_another_game_another_server_and_a_rated_match(world):
    await keep(world.app, world.guild.id, plain("Flat", more='[[ability]]\nname = "Jab"\ncost = 9\n'))
    abroad, channel = await world.elsewhere(world.alice)
    for actor, where, options, cause in (
        (world.alice, None, {"game": "soul-gems"}, "a pack for Cataclysm, not for Soul Gems"),
        (world.alice, None, {"game": "cataclysm", "rated": True}, "cannot be rated"),
        (abroad, channel, {"game": "cataclysm"}, "no pack"),
    ):
        reply = await world.ask(actor, "play", where, pack="plains", **options)
        assert reply.ephemeral and cause in reply.content
    assert world.sql("SELECT * FROM matches") == []
    assert "no pack" in (await world.ask(abroad, "card", channel, name="jab", pack="plains")).content
    changed = await world.ask(world.alice, "card", name="jab", pack="plains")
    assert "Plains v1" in changed.content and "9 Will" in changed.content
    assert "9 Will" not in (await world.ask(world.alice, "card", name="jab")).content


@pytest.mark.parametrize("name", ["Player 1", "Use /play"])
def test_text_that_a_message_would_rewrite_is_refused(name):
    with pytest.raises(BadPack, match="shown as a command or a player's name"):
        read_pack(gems(30, name))


async def test_a_lobby_tells_a_packs_length_from_its_trial(world):
    version = await keep(world.app, world.guild.id, gems(30))
    lobby = await world.ask(world.alice, "play", game="soul-gems", pack="Quick", pace="1d")
    assert "usually takes" not in lobby.content
    report = Report(300, length=Length("turn", Median(4, 3, 5), None))
    await world.app.write(uploads.keep_report, version, report)
    # Four turns each, at half a day a turn, or at three days.
    assert "about 4 days, or 24 days" in (await world.set_options(world.alice, lobby, pace="3d")).content
