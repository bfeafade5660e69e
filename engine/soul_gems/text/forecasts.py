"""What is said beside an option: what it gives up, what its odds are of, and when to ask first."""

from engine.core.contract import Forecast, Option, Words
from engine.soul_gems.content.board import SQUARES
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import actions, available, costs
from engine.soul_gems.rules.compounds import batches
from engine.soul_gems.rules.compounds.assault import CAP, WITH
from engine.soul_gems.rules.search import offers
from engine.soul_gems.rules.search.offer import percent
from engine.soul_gems.rules.state import (
    BATTLE,
    CRACKS_TO_BREAK,
    END,
    MAIN_1,
    MAIN_2,
    MENDS_TO_REPAIR,
    PHASES,
    UPKEEP,
    State,
    lasting_damage,
)
from engine.soul_gems.tree.compound_steps import attackers_in_words

_LAST_LP = "This can spend your last LP, and you need LP to repair your Gem or to Soul Steal. Go ahead?"
_NO_PASS = "Pass also ends the turn, and gains you {gain} LP. End the turn without them?"
_SKIPPED = {MAIN_1: "skips Battle", BATTLE: "skips Main 2", MAIN_2: "ends Main 2", END: ""}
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
    if path[0] == "break":
        gist, note = _count(CRACKS_TO_BREAK - state.foe.cracks, 1, "crack", "break")
    elif path[0] == "repair":
        gist, note = _count(MENDS_TO_REPAIR - state.me.mends, 2, "mend", "repair")
    elif path[0] == "assault" and option.token and words:
        note = _attackers(state, settings, path)
    warning = "cannot capture it" if option.odds == 0 else _given_up(state, settings, path, option)
    return Forecast(gist, note, warning, _question(state, settings, path, option))


def _count(missing: int, faces: int, step: str, finish: str) -> tuple[str, str]:
    """For a strike or a repair, whose odds are those of adding to its count."""
    adds = percent(float(costs.odds_of_at_least(1, faces)))
    if missing == 1:
        return f"to {finish} it", f"{adds} to {finish} the Gem."
    if missing > 3:
        return f"to {step} it", f"{adds} for a {step}, and it takes {missing} more."
    finishes = float(costs.odds_of_at_least(missing, faces))
    now = percent(finishes) if finishes >= 0.005 else "under 1%"
    return f"to {step} it", f"{adds} for a {step}, and {now} for the {missing} that {finish} the Gem."


def _attackers(state: State, settings: Settings, path: Words) -> str:
    """Who makes an assault, where the step's prompt does not say."""
    best = offers.suggested(state, settings, SQUARES[path[1]])
    if not path[-1].startswith(CAP):
        return f"With {attackers_in_words(best)}." if best else ""
    standing = offers.standing_offer(state, settings, SQUARES[path[1]])
    if standing and best and best.parts and WITH not in path:
        return f"Without moving: {attackers_in_words(standing)}."
    return ""


def _given_up(state: State, settings: Settings, path: Words, option: Option) -> str:
    now, verb = state.phase, path[0]
    wipes = lasting_damage(state, settings) != state.damage
    if verb == "pass":
        return "ends the turn"
    if verb == "end":
        return "forfeits the Pass" if now == UPKEEP else "wipes damage" if wipes else _SKIPPED[now]
    if verb in batches.FINISHES:
        return "no Pass" if now == UPKEEP else "wipes damage" if wipes and now != MAIN_2 else ""
    phase = _phase_of(state, settings, path, option)
    if phase == now:
        return ""
    text = f"ends {PHASES[now]}" if phase == now + 1 else f"skips to {PHASES[phase]}"
    return f"{text}, no Pass" if now == UPKEEP else f"{text}, wipes damage" if wipes else text


def _phase_of(state: State, settings: Settings, path: Words, option: Option) -> int:
    """The phase that an option leads to. Picking a piece repeats nothing that its verb has said."""
    verb = path[0]
    if len(path) == 1:
        return available.next_move(state) if verb in ("move", "march") else _PHASE_OF.get(verb, state.phase)
    if verb == "march":
        before = batches.march(state, path[1:-1], settings, batches.unseen())
        phase = actions.move_phase(before, SQUARES[path[-1]])
        is_news = not option.token or (phase == MAIN_2 and before.phase == MAIN_1)
    elif verb == "move":
        phase = actions.move_phase(state, SQUARES[path[1]])
        is_news = len(path) > 2 or state.phase == MAIN_1
    else:
        phase = _PHASE_OF.get(verb, state.phase)
        is_news = option.cost is not None
    return phase if is_news else state.phase


def _question(state: State, settings: Settings, path: Words, option: Option) -> str:
    me, cost = state.me, option.cost or 0
    if path == ("end",) and state.phase == UPKEEP:
        return _NO_PASS.format(gain=costs.pass_gain(state, state.mover))
    if not option.final:
        return ""
    if path[-1].startswith("lp="):
        action = actions.read_action(state, path, settings)
        lp = (action.lp or 0) * action.tries
    else:
        lp = {"steal": cost // 2, "repair": cost}.get(path[0], cost - me.sp)
    return _LAST_LP if 0 < me.lp <= lp else ""
