"""Plays chosen actions by tapping the panel, as a person on a phone would."""

from random import Random

from bot.service.matches.panel import draft_key
from cogs.panel.state import Move, PanelControl, PanelState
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


def next_tap(shown, match, seat, words):
    """The control to use next, and for a menu the values to pick."""
    on_the_way = [each for each in _read(shown, words) if each[1].words == words[: len(each[1].words)]]
    on_the_way.sort(key=lambda each: -len(each[1].words))
    for move, state, control in on_the_way:
        if move in (Move.DO, Move.ASK) and state.words == words:
            return control, None
    for move, state, control in on_the_way:
        if move is Move.GO and state.words:
            return control, None
    for move, state, control in on_the_way:
        rest = words[len(state.words) :]
        if (
            move is Move.FLIP
            and state.refining
            and len(rest) > 1
            and _is_final(match, seat, state.words, rest[0])
        ):
            return control, None
    for move, state, control in on_the_way:
        rest = words[len(state.words) :]
        offered = {option["value"] for option in control.get("options", ())}
        if rest and rest[0] in offered:
            picks = []
            for token in rest[: control.get("max_values", 1)]:
                if token not in offered or token in picks:
                    break
                picks.append(token)
            return control, picks
        if rest and (move is Move.OPEN or offered):
            options = match.choices(seat, state.words).options
            groups = list(dict.fromkeys(option.group for option in options if option.group))
            wanted = next((option.group for option in options if option.token == rest[0]), "")
            if wanted and move is Move.OPEN and groups[state.group] == wanted:
                return control, None
            if wanted and f"group {groups.index(wanted)}" in offered:
                return control, [f"group {groups.index(wanted)}"]
    onward = [control for move, _, control in on_the_way if move is Move.TURN and "▶" in control["label"]]
    assert onward, f"Nothing leads to {words}: {shown}"
    return onward[0], None


def _is_final(match, seat, words, token):
    return any(option.token == token and option.final for option in match.choices(seat, words).options)


def panel_controls(shown):
    found = ((read_control(control["custom_id"]), control) for control in shown)
    return [(read, control) for read, control in found if isinstance(read, PanelControl)]


def _read(shown, words):
    drafts = {draft_key(words[:n]): " ".join(words[:n]) for n in range(len(words) + 1)}
    for read, control in panel_controls(shown):
        yield (
            read.move,
            PanelState.parse(read.flags, tuple(drafts.get(read.path, read.path).split())),
            control,
        )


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
