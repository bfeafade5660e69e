"""Plays chosen actions by tapping the panel, as a person on a phone would."""

from random import Random

from benchmarks.thumb import next_tap
from cogs.panel.state import PanelControl
from cogs.ui.controls import read_control
from engine.play.players import advise
from tests.world import answer, controls


def intention(match, seat, level="easy"):
    """What a computer player would do there."""
    return advise(match.edition, level, seat, match.table(seat), Random(match.turn)).words


async def tap_out(world, actor, panel, match_id, seat, words):
    """Tap until the action is played. Gives the panel that follows, and how many presses it took."""
    before = await world.stored(match_id)
    for taps in range(1, 15):
        control, values = next_tap(controls(panel), before.match, seat, words)
        arguments = {"custom_id": control["custom_id"]}
        panel = answer(
            await (actor.select(panel, values, **arguments) if values else actor.click(panel, **arguments))
        )
        if (await world.stored(match_id)).row.entries != before.row.entries:
            return panel, taps
    raise AssertionError(f"{words} was not reached: {panel.content}")


def panel_controls(shown):
    found = ((read_control(control["custom_id"]), control) for control in shown)
    return [(read, control) for read, control in found if isinstance(read, PanelControl)]


async def play_by_panel(world, match_id, until=lambda stored: False, choose=intention):
    """Each awaited person opens the panel from the newest post, and taps, until the match is over."""
    panel = holder = None
    taps = []
    while not (stored := await world.stored(match_id)).match.outcome and not until(stored):
        held = stored.seat_of(holder.id) if holder else None
        if held is None or not held.awaited or not _shows(panel, held):
            holder, _ = await world.awaited(match_id)
            held = stored.seat_of(holder.id)
            post = next(m for m in reversed(await world.posts(match_id)) if m.attachments)
            panel = await world.press(holder, post, "Play")
        panel, count = await tap_out(
            world, holder, panel, match_id, held.seat, choose(stored.match, held.seat)
        )
        assert panel.ephemeral
        taps.append(count)
    return taps


def _shows(panel, held):
    wanted = held.match_id, held.seat, held.decision
    return any(
        (read.match, read.seat, read.decision) == wanted for read, _ in panel_controls(controls(panel))
    )
