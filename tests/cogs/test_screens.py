"""The screens round a turn: Inspect, posts, the log, forms and questions."""

import re

import pytest
from simcord import ResponseMessage

from engine.whisperer.content.lists import write_list
from tests.cogs.test_decks import CONTENT, FIRE, saved_deck
from tests.thumb import intention
from tests.world import answer, button, labels, picture, walk

TEXT_DISPLAY, EPHEMERAL = 10, 64


def is_layout(message):
    return message._message.flags >> 15 & 1 and any(
        p["type"] == TEXT_DISPLAY for p in walk(message.components)
    )


async def test_every_private_screen_is_in_layout_components_and_a_post_is_not(world):
    await world.reach_turn(1, await world.begin("whisperer"))
    actor, _ = await world.awaited()
    post = await world.last_post()
    shown = [await world.press(actor, post, label) for label in ("Play", "Hand", "Rules")]
    for command in ("board", "turns", "settings", "help", "matches", "match replay", "match resign"):
        shown.append(await world.ask(actor, command))
    shown.append(await world.ask(actor, "deck create", name="Mine", starter="fire"))
    for screen in shown:
        assert screen.ephemeral and is_layout(screen), screen.content
        assert all(len(label) <= 38 for label in labels(screen))
    assert "Whisperer #1" in post.content and not post.flags.components_v2


async def test_a_classic_panel_from_an_earlier_release_turns_into_the_new_one(world):
    actor, _ = await world.begin_turn()
    current = await world.press(actor, await world.last_post(), "Play")
    summon, backend = button(current, "Summon"), world.env.backend
    stored = backend.create_message(
        world.channel.id,
        backend.bot_user.id,
        "An old panel",
        components=[{"type": 1, "components": [summon]}],
        flags=EPHEMERAL,
        interaction_metadata=current._message.interaction_metadata,
    )
    old = ResponseMessage(world.env, stored)
    panel = await world.press(actor, old, "Summon")
    assert panel.id == old.id and is_layout(panel) and not stored.content
    assert button(panel, "Queen") and await picture(panel)


async def test_three_heroes_are_joined_in_one_step_posted_in_a_summary_and_logged_by_name(world):
    lobby = await world.ask(world.alice, "play", game="cataclysm", opponent=world.bob)
    await world.press(world.alice, lobby, "Play all open Heroes")
    assert [seat.user_id for seat in (await world.stored()).seats] == [world.alice.id] * 3 + [world.bob.id]
    await world.press(world.alice, await world.press(world.bob, lobby, "Accept"), "Start")
    while (match := (await world.stored()).match).turn < 8:
        actor, seat = await world.awaited()
        await world.ask(actor, "move", action=" ".join(intention(match, seat)))
    summaries = [re.findall("^> (?!-#).*", post.content, re.MULTILINE) for post in await world.posts()]
    assert max(map(len, summaries)) == 4
    log = await world.press(world.carol, await world.last_post(), "Log")
    headings = set(re.findall(r"(\w+)'s turn \((\w+)\)", log.content))
    assert headings == set(zip(match.view(None).roles, ["alice"] * 3 + ["bob"], strict=True))


async def test_players_and_spectators_can_inspect_a_sheet_and_replay_a_live_match(world):
    await world.reach_turn(1, await world.begin_four())
    actor, _ = await world.awaited()
    villain = (await world.stored()).match.view(None).roles[3]
    post = await world.last_post()
    for viewer, opener, way_back in ((actor, "Play", "‹ Back"), (world.mod, "Board", "‹ Board")):
        first = await world.press(viewer, post, "Play")
        first = first if opener == "Play" else await world.press(viewer, first, opener)
        offered = labels(first)
        sheet = await world.pick(viewer, await world.press(viewer, first, "Inspect"), villain)
        assert sheet.ephemeral and villain in sheet.content and "HP" in sheet.content
        assert len(sheet.attachments) == 2
        assert labels(await world.press(viewer, sheet, way_back)) == offered
    replay = await world.press(world.mod, await world.ask(world.mod, "board", match="1"), "Replay")
    assert "◀" in labels(replay) and await picture(replay)


async def test_one_form_changes_several_terms_of_a_lobby(world):
    lobby = await world.ask(world.alice, "play", game="soul-gems")
    form = await world.alice.click(lobby, label="Options")
    values = {"pace": ["pace=none"], "attacks": ["attacks=unlimited"], "summons": ["summons=3"]}
    values |= {"new-pieces": ["new-pieces=act"]}
    await world.alice.submit_modal(form, values | {"switches": ["rated=no"]})
    row = (await world.stored()).row
    assert (row.pace, row.options["attacks"], row.options["summons"]) == ("none", "unlimited", "3")
    assert row.options["new-pieces"] == "act" and "Unrated" in lobby.content


async def test_a_deck_is_uploaded_in_the_import_form(world):
    form = await world.alice.slash(world.channel, "deck import")
    upload = "deck.txt", write_list(CONTENT, FIRE).encode()
    reply = answer(await world.alice.submit_modal(form, {"name": "Sent", "file": upload}))
    assert "ready to play" in reply.content and await saved_deck(world, "Sent") == FIRE


@pytest.mark.parametrize(("game", "turn"), [("soul-gems", 1), ("whisperer", 3), ("cataclysm", 1)])
async def test_ending_a_turn_with_nothing_done_asks_once(world, game, turn):
    await world.ask(world.alice, "play", game=game, computer="easy")
    await world.reach_turn(turn)
    actor = world.alice
    turn = (await world.stored()).row.turn
    panel = await world.press(actor, await world.last_post(), "Play")
    if game == "cataclysm":
        await world.press(actor, panel, "Take ")
    offered = labels(panel)
    question = await world.press(actor, panel, "End turn")
    assert labels(question) == ["Yes: End turn", "‹ Back"] and "?" in question.content
    assert labels(await world.press(actor, question, "‹ Back")) == offered
    assert (await world.stored()).row.turn == turn
    await world.press(actor, await world.press(actor, panel, "End turn"), "Yes")
    assert (await world.stored()).row.turn > turn


async def test_picking_the_last_summons_of_a_turn_plays_them_and_can_be_undone(world):
    await world.reach_turn(3, await world.begin())
    actor, _ = await world.awaited()
    before = (await world.stored()).match.state
    panel = await world.press(actor, await world.last_post(), "Play")
    panel = await world.choose(actor, panel, "Pawn c4", "Pawn d4")
    assert "summons a pawn to c4 and a pawn to d4" in panel.content
    await world.press(actor, panel, "Undo")
    assert (await world.stored()).match.state == before
