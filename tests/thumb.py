"""Plays chosen actions by tapping the panel, as a person on a phone would."""

from random import Random

from bot.service.desk import draft_key
from cogs.panel.spot import DRAFT, Spot
from engine.players import advise
from tests.world import answer, controls


def intention(match, seat, level="easy"):
    """What a computer player would do there."""
    return advise(match.edition, level, seat, match.view(seat).table, Random(match.turn)).words


async def tap_out(world, actor, panel, match_id, seat, words):
    """Tap until the action is played. Gives the panel that follows, and how many taps it took."""
    before = await world.stored(match_id)
    for taps in range(1, 15):
        control, values = _next_tap(panel, before.match, seat, words)
        arguments = {"custom_id": control["custom_id"]}
        panel = answer(
            await (actor.select(panel, values, **arguments) if values else actor.click(panel, **arguments))
        )
        if (await world.stored(match_id)).row.entries != before.row.entries:
            return panel, taps
    raise AssertionError(f"{words} was not reached: {panel.content}")


def _next_tap(panel, match, seat, words):
    on_the_way = [
        (move, spot, control)
        for move, spot, control in _read(panel, words)
        if spot.words == words[: len(spot.words)]
    ]
    for move, spot, control in on_the_way:
        if move == "do" and spot.words == words:
            return control, None
    for move, spot, control in on_the_way:
        if move == "go" and spot.words:
            return control, None
    for move, spot, control in on_the_way:
        if move == "flip" and spot.refining and len(words) > len(spot.words) + 1:
            return control, None
    for move, spot, control in on_the_way:
        rest = words[len(spot.words) :]
        offered = {option["value"] for option in control.get("options", ())}
        if rest and rest[0] in offered:
            return control, [token for token in rest[: control.get("max_values", 1)] if token in offered]
        if rest and (move == "open" or offered):
            options = match.choices(seat, spot.words).options
            groups = list(dict.fromkeys(option.group for option in options if option.group))
            wanted = next((option.group for option in options if option.token == rest[0]), "")
            if wanted and move == "open" and groups[spot.group] == wanted:
                return control, None
            if wanted and f"group {groups.index(wanted)}" in offered:
                return control, [f"group {groups.index(wanted)}"]
    onward = [control for move, _, control in on_the_way if move == "turn" and "▶" in control["label"]]
    assert onward, f"Nothing leads to {words}: {panel.content} {controls(panel)}"
    return onward[0], None


def _read(panel, words):
    drafts = {f"{DRAFT}{draft_key(words[:n])}": " ".join(words[:n]) for n in range(len(words) + 1)}
    for control in controls(panel):
        if control["custom_id"].startswith("panel:"):
            move, fold, text = control["custom_id"].split(":", 6)[4:]
            yield move, Spot.parse(fold, tuple(drafts.get(text, text).split())), control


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
    return any(
        c["custom_id"].startswith(f"panel:{held.match_id}:{held.seat}:{held.decision}:")
        for c in controls(panel)
    )
