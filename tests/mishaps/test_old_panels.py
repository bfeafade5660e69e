"""A press that is still legal, and means the same, is played; no other is."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as with_fields

from bot.service.matches.stored import load
from bot.service.turns import panel, play
from cogs.panel.state import ControlMaker, PanelState, Tap
from engine.core.game import Advice, Level
from engine.match import Match
from tests.mishaps.tables import duel, four, person, seat, write
from tests.world import labels

pytestmark = pytest.mark.usefixtures("blank_boards")


async def press_of(world, actor, path=""):
    held = (await world.stored()).seat_of(actor.id)
    return panel.Press(person(actor), world.guild.id, 1, held.seat, held.decision, path)


async def control_of(world, actor, move, *words):
    held = (await world.stored()).seat_of(actor.id)
    return ControlMaker(1, held.seat, held.decision)(move, PanelState(words)).id


async def picks(world):
    return [entry.action.split()[1] for entry in await world.entries() if entry.action.startswith("pick")]


async def characters(world):
    return [option.token for option in (await world.stored()).match.choices(1, ("pick",)).options]


async def test_a_heros_pick_is_played_though_a_teammate_has_picked_another_meanwhile(world):
    await four(world)
    first, second, *_ = await characters(world)
    press = await press_of(world, world.bob, f"pick {second}")
    await world.ask(world.alice, "move", action=f"pick {first}")
    assert not (await write(world, panel.act, press)).warning
    assert await picks(world) == [first, second]
    assert "already played" in (await write(world, panel.act, press)).warning


async def test_a_pick_that_a_teammate_has_taken_is_refused_with_the_reason(world):
    await four(world)
    first, *_ = await characters(world)
    press = await press_of(world, world.bob, "pick")
    await world.ask(world.alice, "move", action=f"pick {first}")
    data = await write(world, panel.pick, press, [first], None, False)
    assert first in data.warning.lower() and "moved on" not in data.warning
    assert data.words == ("pick",) and await picks(world) == [first]


async def test_a_press_whose_price_has_changed_is_not_played(world, monkeypatch):
    await four(world)
    first, second, *_ = await characters(world)
    choices = Match.choices

    def dearer_once_one_is_taken(match, number, words=()):
        step = choices(match, number, words)
        if tuple(words) == ("pick",) and all(option.token != first for option in step.options):
            return with_fields(step, options=tuple(with_fields(o, price="1 gold") for o in step.options))
        return step

    monkeypatch.setattr(Match, "choices", dearer_once_one_is_taken)
    press = await press_of(world, world.bob, f"pick {second}")
    await world.ask(world.alice, "move", action=f"pick {first}")
    assert "moved on" in (await write(world, panel.act, press)).warning
    assert await picks(world) == [first]


async def test_presses_that_only_look_work_on_an_old_panel(world):
    actor, _ = await duel(world)
    button, menu = await control_of(world, actor, Tap.GO, "summon"), await press_of(world, actor, "summon")
    await world.ask(actor, "move", action="summon P a2")
    assert "moved on" not in (await world.press_id(actor, button)).content
    data = await write(world, panel.pick, menu, ["P"], None, False)
    assert data.words == ("summon", "P") and not data.warning
    data = await write(world, panel.pick, replace(menu, path="summon P"), ["b2"], None, False)
    assert "moved on" in data.warning and (await world.entries())[-1].action == "summon P a2"


async def test_the_computer_thinks_again_when_its_choice_is_taken_meanwhile(world, monkeypatch):
    think, advised = world.app.computer.think, []

    async def overtaken(match, number, level):
        advice = await think(match, number, level)
        advised.append(number)
        if advised == [0]:
            # Another Hero takes the same character while this one is thinking.
            await world.app.write(play.act_as_computer, 1, 1, match.seats[1].decision, Advice(advice.words))
        return advice

    monkeypatch.setattr(world.app.computer, "think", overtaken)
    await seat(world, *[Level.RANDOM] * 3, world.alice, game="cataclysm")
    await world.app.computer.drain()
    assert advised[:2] == [0, 0] and len(set(await picks(world))) == 3


@pytest.mark.parametrize("kind", ["rated", "league", "friendly"])
async def test_a_hint_is_given_only_where_nothing_rides_on_the_match(world, monkeypatch, kind):
    async def think(*_):
        return Advice(("pass",), "A test of hints.")

    monkeypatch.setattr(world.app.computer, "think", think)
    actor, waiter = await duel(world, friendly=kind != "rated")
    if kind == "league":
        await write(world, lambda tx: setattr(load(tx, 1).row, "league_id", 1))
    shown = await world.press_id(actor, await control_of(world, actor, Tap.HINT))
    assert ("Do it" in labels(shown)) == (kind == "friendly")
    assert ("no hints" in shown.content) == (kind != "friendly")
    assert "Do it" not in labels(await world.press_id(waiter, await control_of(world, waiter, Tap.HINT)))
