"""What is said beside an option: what it gives up, what its odds are of, and when to ask first."""

from engine.core.contract import Forecast, Option, Words
from engine.core.words import listed, percent
from engine.soul_gems.content.board import SQUARES, armies
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import actions, available, costs
from engine.soul_gems.rules.compounds import batches
from engine.soul_gems.rules.search import offers
from engine.soul_gems.rules.search.offers import can_assault
from engine.soul_gems.rules.state import (
    BATTLE,
    END,
    MAIN_1,
    MAIN_2,
    PHASES,
    UPKEEP,
    State,
    lasting_damage,
)
from engine.soul_gems.tree.compound_steps import attackers_in_words

_LAST_LP = "This can spend your last LP, and you need LP to repair your Gem or to Soul Steal. Go ahead?"
_NO_PASS = "Pass also ends the turn, and gains you {gain} LP. End the turn without them?"
_PHASE_OF = {"steal": MAIN_1, "attack": BATTLE, "assault": BATTLE, "convert": MAIN_2, "teleport": END}
_COLOUR_NOTES = {
    "white": "You place your King now, and take the first turn.",
    "black": "You come back to place your King after seeing White's.",
    "black-first": "It saves both of you a visit.",
}


def forecast(state: State, settings: Settings, words: Words, option: Option) -> Forecast:
    path = (*words, option.token) if option.token else words
    if state.phase < UPKEEP:
        return Forecast(note=_COLOUR_NOTES.get(path[-1], ""))
    gist, note = "", ""
    if path[0] == "convert":
        note = "Three dice, multiplied: that many SP become LP."
    elif path[0] == "break":
        gist, note = _count(settings.numbers.cracks_to_break - state.foe.cracks, 1, "crack", "break")
    elif path[0] == "repair":
        gist, note = _count(settings.numbers.mends_to_repair - state.me.mends, 2, "mend", "repair")
    elif path[0] == "assault" and words and not option.final:
        best = offers.suggested(state, settings, SQUARES[path[1]])
        note = f"With {attackers_in_words(best)}." if best and best.parts and len(words) <= 2 else ""
    warning = "cannot capture it" if option.odds == 0 else _given_up(state, settings, path)
    if words and option.final and option.odds != 0 and path[0] != "march":
        # The way here has warned of it, so the button that commits need not ask.
        note, warning = "" if option.token else warning, ""
    return Forecast(gist, note, warning, _question(state, settings, path, option))


def _count(missing: int, faces: int, step: str, finish: str) -> tuple[str, str]:
    """For a strike or a repair, whose odds are those of adding to its count."""
    adds = percent(float(costs.odds_of_at_least(1, faces)))
    if missing == 1:
        return f"to {finish} it", f"{adds} to {finish} the Gem."
    if missing > 3:
        return f"to {step} it", f"{adds} for a {step}, and it takes {missing} more."
    now = percent(float(costs.odds_of_at_least(missing, faces)))
    return f"to {step} it", f"{adds} for a {step}, and {now} for the {missing} that {finish} the Gem."


def _given_up(state: State, settings: Settings, path: Words) -> str:
    now, verb = state.phase, path[0]
    wipes = lasting_damage(state, settings) != state.damage
    if verb == "end" or verb in batches.FINISHES:
        if now == UPKEEP:
            return "gives up this turn's Pass"
        can_attack = available.can_attack(state, settings)
        if can_attack and wipes:
            return "wipes damage"
        return "skips Battle" if now == MAIN_1 and can_assault(state, settings, can_attack) else ""
    phase = _phase_of(state, settings, path)
    if phase == now:
        return ""
    if now == UPKEEP and phase == END:
        return "gives up the rest of this turn, and its Pass"
    if now == UPKEEP:
        return f"gives up this turn's {listed(_left_behind(state, settings, phase))}"
    text = f"ends {PHASES[now]}" if phase == now + 1 else f"skips to {PHASES[phase]}"
    return f"{text}, wipes damage" if wipes else text


def _left_behind(state: State, settings: Settings, phase: int) -> list[str]:
    """What could be done from Upkeep, and no longer in a later phase."""
    enemies, can_attack = armies(state.board)[1 - state.mover], available.can_attack(state, settings)
    lost = {
        "summons": any(available.summonable(state, settings)),
        "steals": phase > MAIN_1 and any(enemies >> s & 1 for s in available.stealable(state, settings)),
        "attacks": phase > BATTLE and can_assault(state, settings, can_attack),
        "Pass": True,
    }
    return [name for name, is_lost in lost.items() if is_lost]


def _phase_of(state: State, settings: Settings, path: Words) -> int:
    """The phase that some words lead to."""
    verb = path[0]
    if verb not in ("move", "march"):
        return _PHASE_OF.get(verb, state.phase)
    if len(path) == 1:
        return available.next_move(state, settings)
    if verb == "move":
        return actions.move_phase(state, SQUARES[path[1]])
    # Only a pawn's second step gives up more than the verb has said.
    after = batches.march(state, path[1:], settings, batches.unseen())
    return MAIN_2 if after.phase == MAIN_2 and available.next_move(state, settings) == MAIN_1 else state.phase


def _question(state: State, settings: Settings, path: Words, option: Option) -> str:
    me, cost = state.me, option.cost or 0
    if path == ("end",) and state.phase == UPKEEP:
        return _NO_PASS.format(gain=costs.pass_gain(state, state.mover, settings))
    skips = path[0] in batches.FINISHES or (path[0] == "convert" and state.phase < BATTLE)
    if skips and (lost := _given_up(state, settings, path)):
        return f"This {lost}, and cannot be undone. Go ahead?"
    if not option.final:
        return ""
    if path[-1].startswith("lp="):
        action = actions.read_action(state, path, settings)
        lp = (action.lp or 0) * action.tries
    else:
        lp = {"steal": cost // 2, "repair": cost}.get(path[0], cost - me.sp)
    return _LAST_LP if 0 < me.lp <= lp else ""
