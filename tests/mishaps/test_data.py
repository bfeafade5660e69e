"""Secrets, long lists, changed cards and failing storage."""

import json
import re

import msgspec
import pytest

from bot.service.lifecycle import progress
from bot.service.matches.stored import load
from cogs.panel.state import PanelState
from cogs.ui.rendering import to_send
from cogs.ui.screen import MAX_CHOICES, Menu, Screen, Text
from engine.core.contract import Forecast, Option, Step
from engine.core.events import Prose
from engine.registry import find_game
from engine.whisperer.content.decks import encode_deck, find_starter
from tests.panels import panel_of, parts_of, played
from tests.world import full_text, open_world

pytestmark = pytest.mark.usefixtures("shortcuts")


async def what_others_see(folder, secret_choice):
    """All that a spectator and the opponent are shown of a match, with the ids that differ taken out."""
    async with open_world(folder / "longtable.db") as world:
        await secret_choice(world)
        shown = await world.posts()
        for onlooker in (world.mod, world.dave):
            for command, options in (
                ("board", {}),
                ("board", {"text": True}),
                ("match log", {}),
                ("match export", {}),
                ("match replay", {}),
                ("move", {"action": "cast nothing"}),
                ("match undo", {}),
            ):
                shown.append(await world.ask(onlooker, command, match="1", **options))
        shown.append(await world.ask(world.mod, "matches"))
        shown.append(await world.press_id(world.mod, "replay:1::99"))
        return [
            (
                re.sub(r"<[@#]\d+>|channels/\d+/\d+", "", full_text(m)),
                [await file.read() for file in m.attachments],
            )
            for m in shown
        ]


async def test_a_hidden_card_shows_nowhere(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.service.lifecycle.starting.new_seed", lambda: b"one seed")
    content = find_game("whisperer").content()
    deck = dict(find_starter(content, "fire").cards)
    spare = [card.id for card in content.cards if card.element == "fire" and deck.get(card.id, 0) < 3]
    dropped = next(card for card in deck if card not in spare[:2])

    def with_card(card):
        async def choose(world):
            await world.begin("whisperer", guest=world.dave)
            code = encode_deck(content, deck | {dropped: deck[dropped] - 1, card: deck.get(card, 0) + 1})
            await world.ask(world.alice, "move", action=f"deck {code}")
            await world.ask(world.dave, "move", action="deck water")
            await world.reach_turn(2)

        return choose

    first, second = [await what_others_see(tmp_path / card, with_card(card)) for card in spare[:2]]
    assert first == second


async def test_a_standing_order_shows_nowhere(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.service.lifecycle.starting.new_seed", lambda: b"one seed")

    def with_order(order):
        async def choose(world):
            await world.begin_four()
            await world.reach_turn(5)
            card = (await world.stored()).match.choices(0, ("orders",)).options[0].token
            entries = (await world.stored()).row.entries
            if order:
                await world.ask(world.alice, "move", action=f"orders {card} {order}")
                assert (await world.stored()).row.entries == entries + 1
            await world.pass_turn()

        return choose

    first, second = [
        await what_others_see(tmp_path / f"with {order}", with_order(order)) for order in ("", "ask")
    ]
    assert first == second


@pytest.mark.parametrize(
    ("count", "groups"), [(16, 0), (101, 0), (400, 0), (120, 3), (225, 15), (300, 2), (400, 130)]
)
def test_every_option_of_a_huge_step_can_be_reached(count, groups, monkeypatch):
    options = [
        Option(f"t{n}", f"Tile {n}", final=True, group=f"Group {n % groups}" if groups else "")
        for n in range(count)
    ]
    step, reached, seen, spots = Step(tuple(options)), set(), set(), [PanelState()]
    match = played("soul-gems")[0]
    monkeypatch.setattr(type(match.edition.rules), "choices", lambda *_: step)
    monkeypatch.setattr(type(match.edition.rules), "forecast", lambda *_: Forecast())
    while spots:
        seen.add(spot := spots.pop())
        rows = (panel := panel_of(match, match.waiting_on[0], spot)).layout.rows(panel.bunches)
        assert len(parts_of(Screen("", rows))) <= 22 and to_send(Screen("x", rows), {}, private=True)["view"]
        for row in rows:
            if isinstance(row, Menu):
                assert len(row.choices) <= MAX_CHOICES
                reached |= {choice.value for choice in row.choices if " " not in choice.value}
                spots += [PanelState(group=int(c.value.split()[1])) for c in row.choices if " " in c.value]
            elif not isinstance(row, Text):
                ends = [button.control.id.split(":")[-2:] for button in row]
                reached |= {words for _, words in ends if words}
                spots += [PanelState.parse(fold, ()) for fold, words in ends if not words]
        spots = [spot for spot in set(spots) if spot not in seen]
    assert reached == {option.token for option in options}


async def test_a_turn_too_long_for_its_post_can_be_read_whole_in_the_log(world):
    def fill_log(tx):
        stored = load(tx, 1)
        match = stored.match
        for number in range(200):
            match = match.note(Prose(f"Line {number} of a very long turn."))
        progress.advance(tx, stored, match, None)

    actor, _ = await world.begin_turn()
    await world.app.write(fill_log)
    await world.ask(actor, "move", action="pass")
    post = await world.last_post()
    assert "more lines under **Log**" in post.content and "Line 199" in post.content
    page = await world.press(world.carol, post, "Log")
    read = page.content
    while "page 1 of" not in page.content:
        page = await world.press(world.carol, page, "◀")
        read = page.content + read
    assert re.findall(r"Line (\d+)", read) == [str(number) for number in range(200)]


async def test_a_running_match_keeps_a_card_that_a_release_changes(world, monkeypatch):
    game = find_game("whisperer")
    card = next(card for card in game.content().cards if card.attack)
    await world.begin("whisperer")
    cards = tuple(
        msgspec.structs.replace(each, attack=each.attack + 1) if each is card else each
        for each in game.content().cards
    )
    changed = json.dumps(msgspec.to_builtins(msgspec.structs.replace(game.content(), cards=cards)))
    monkeypatch.setattr("engine.core.edition._current_content", lambda _: changed)
    monkeypatch.setattr("bot.service.contents._cached", {})
    await world.restart()
    await world.begin("whisperer")
    await world.reach_turn(2)
    old, new = [(await world.stored(number)).match.edition.rules.content.by_id[card.id] for number in (1, 2)]
    assert (old.attack, new.attack) == (card.attack, card.attack + 1)
    looked_up = [
        await world.ask(world.carol, "card", await world.place(number), name=card.name) for number in (1, 2)
    ]
    assert looked_up[0].content != looked_up[1].content


async def test_a_full_disk_refuses_the_action_and_loses_nothing(world):
    async def limit_pages(count):
        await world.app.write(
            lambda tx: tx.db.connection().exec_driver_sql(f"PRAGMA max_page_count={count}").all()
        )

    actor, _ = await world.begin_turn()
    await limit_pages(1)
    for _ in range(100):
        before = (await world.stored()).row
        actor, _ = await world.awaited()
        reply = await world.ask(actor, "move", action="pass")
        if "storage" in reply.content:
            break
    assert "disk is full" in reply.content and "nothing was changed" in reply.content
    assert (await world.stored()).row == before
    await limit_pages(10**6)
    await world.ask(actor, "move", action="pass")
    assert (await world.stored()).row.turn == before.turn + 1


async def test_a_moderator_can_call_off_a_corrupt_match(world):
    actor, _ = await world.begin_turn()
    world.sql("UPDATE matches SET snapshot = ''")
    await world.press(world.mod, await world.ask(world.mod, "admin abort", match="1"), "Call it off")
    assert "damaged" in (await world.last_post()).content
    assert "Nothing" in (await world.ask(actor, "turns")).content


@pytest.mark.parametrize(
    "damage", ["snapshot = '{\"state\": 1'", "options = '{\"attacks\": 7}'", "options = '{'", "game = 'gone'"]
)
async def test_a_corrupt_match_is_refused_and_no_other_suffers(world, damage):
    actor, _ = await world.begin_turn(pace="12h")
    await world.begin_turn(pace="12h")
    post = await world.last_post()
    world.sql(f"UPDATE matches SET {damage} WHERE id = 1")
    assert "damaged" in (await world.press(actor, post, "Play")).content
    await world.wait(hours=13)
    assert (await world.stored(2)).row.turn == 2
    assert "#2" in (await world.ask((await world.awaited(2))[0], "turns")).content
    assert "#2" in (await world.ask(actor, "matches")).content
