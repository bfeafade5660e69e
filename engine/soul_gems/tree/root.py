"""The first step of the tree: what can be done now, and what each choice would give up."""

from functools import cache, lru_cache

from engine.contract import Option, Step
from engine.soul_gems import available, costs
from engine.soul_gems.options import Variant, lasting_damage
from engine.soul_gems.state import (
    BATTLE,
    COLOUR,
    CRACKS_TO_BREAK,
    END,
    KINGS,
    MAIN_1,
    MAIN_2,
    MENDS_TO_REPAIR,
    PHASES,
    UPKEEP,
    State,
)

SPLIT = "Split cost"
_TURN_OVER = END + 1
_SKIPPED = {MAIN_1: "skips Battle", BATTLE: "skips Main 2", MAIN_2: "ends Main 2", END: ""}

_SET_UP = {
    COLOUR: Step((Option("colour", "Choose a colour"),), prompt="You won the roll, so you choose colours."),
    KINGS: Step((Option("king", "Place your King"),), prompt="Place your King anywhere in your camp."),
}
_ADVICE = {
    UPKEEP: "Summon first: phases only run forward.",
    MAIN_1: "Move and steal, then attack.",
    BATTLE: "Damage is wiped when Battle ends.",
    MAIN_2: "Each piece may move once more.",
    END: "Only teleports are left.",
}


def warning(state: State, variant: Variant, phase: int) -> str:
    """What an action of this phase gives up."""
    if phase == state.phase:
        return ""
    return _warning(state.phase, phase, bool(state.damage) and lasting_damage(state, variant) != state.damage)


@cache
def _warning(now: int, phase: int, wipes: bool) -> str:
    if phase == _TURN_OVER:
        return "forfeits the Pass" if now == UPKEEP else "wipes damage" if wipes else _SKIPPED[now]
    text = f"ends {PHASES[now]}" if phase == now + 1 else f"skips to {PHASES[phase]}"
    return f"{text}, no Pass" if now == UPKEEP else f"{text}, wipes damage" if wipes else text


@cache
def _verb(token: str, label: str, caution: str) -> Option:
    return Option(token, label, warning=caution)


@cache
def _convert(caution: str) -> Option:
    price = costs.price(costs.CONVERT_SP, 0)
    return Option("convert", "Convert SP to LP", costs.CONVERT_SP, None, price, True, caution)


@cache
def _end(caution: str) -> Option:
    return Option("end", "End turn", final=True, warning=caution, ends_turn=True)


@lru_cache(maxsize=256)
def _pass(gain: int) -> Option:
    return Option("pass", f"Pass for +{gain} LP", final=True, warning="ends the turn")


def _upkeep(state: State) -> list[Option]:
    """A strike's or a repair's odds are those of finishing the count, once one roll could."""
    me, foe, options = state.me, state.foe, []
    if next(available.summonable(state), None):
        options.append(_verb("summon", "Summon", ""))
    if me.broken and me.lp >= costs.REPAIR_LP and "repair" not in state.used:
        odds = costs.odds_of_at_least(MENDS_TO_REPAIR - me.mends, 2)
        label, price = f"Repair Gem {me.mends}/{MENDS_TO_REPAIR}", costs.price(0, costs.REPAIR_LP)
        options.append(Option("repair", label, costs.REPAIR_LP, odds, price, True))
    if not foe.broken and "break" not in state.used and (cost := costs.break_cost(state)) <= me.lp + me.sp:
        needed = CRACKS_TO_BREAK - foe.cracks
        chance = costs.odds_of_at_least(needed, 1) if needed <= 3 else None
        label = f"Break Gem {foe.cracks}/{CRACKS_TO_BREAK}"
        options.append(Option("break", label, cost, chance, costs.usual_price(cost, me.sp), True))
    options.append(_pass(costs.pass_gain(state, state.mover)))
    return options


def root(state: State, variant: Variant) -> Step:
    phase, me = state.phase, state.me
    if phase < UPKEEP:
        return _SET_UP[phase]
    options = _upkeep(state) if phase == UPKEEP else []
    refine = SPLIT if me.lp and me.sp and any(option.token == "break" for option in options) else ""
    moves_now = phase <= MAIN_1 and any(not state.moved >> origin & 1 for origin in available.movers(state))
    if moves_now:
        options.append(_verb("move", "Move", warning(state, variant, MAIN_1)))
    if phase <= MAIN_1 and next(available.stealable(state), None) is not None:
        options.append(_verb("steal", "Soul Steal", warning(state, variant, MAIN_1)))
    if phase <= BATTLE and next(available.attackers(state), None) is not None:
        options.append(_verb("attack", "Attack", warning(state, variant, BATTLE)))
    if phase <= MAIN_2:
        caution = warning(state, variant, MAIN_2)
        if not moves_now and next(available.movers(state), None) is not None:
            options.append(_verb("move", "Move", caution))
        if me.sp >= costs.CONVERT_SP and "convert" not in state.used:
            options.append(_convert(caution))
    if next(available.teleporters(state), None) is not None:
        options.append(_verb("teleport", "Teleport", warning(state, variant, END)))
    options.append(_end(warning(state, variant, _TURN_OVER)))
    prompt = f"{PHASES[phase]}. You have {me.sp} SP and {me.lp} LP. {_ADVICE[phase]}"
    return Step(tuple(options), False, prompt, None, 1, refine)
