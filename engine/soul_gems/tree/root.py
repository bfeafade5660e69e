"""The first step of the tree: what can be done now, and what each choice would give up."""

from functools import cache, lru_cache

from engine.core.contract import Option, Step
from engine.soul_gems.content.board import armies
from engine.soul_gems.content.settings import NO_LIMIT, Settings
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.actions import COMPOUNDS
from engine.soul_gems.rules.search.offers import can_assault
from engine.soul_gems.rules.state import (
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
    lasting_damage,
)

SPLIT = "Split cost"
LAST_LP = "This can spend your last LP, and you need LP to repair your Gem or to Soul Steal. Go ahead?"
_NO_PASS = "Pass also ends the turn, and gains you {gain} LP. End the turn without them?"
_LATER = "Skip ahead to"
_TURN_OVER = END + 1
_SKIPPED = {MAIN_1: "skips Battle", BATTLE: "skips Main 2", MAIN_2: "ends Main 2", END: ""}

_SET_UP = {
    COLOUR: Step(
        (Option("colour", "Choose a colour"),),
        prompt="You won the roll, so you choose colours.",
        title="Set-up",
    ),
    KINGS: Step(
        (Option("king", "Place your King"),), prompt="Place your King anywhere in your camp.", title="Set-up"
    ),
}
_ADVICE = {
    UPKEEP: "Summon first: phases only run forward.",
    MAIN_1: "Move and steal, then attack.",
    BATTLE: "Damage is wiped when Battle ends.",
    MAIN_2: "Each piece may move once more.",
    END: "Only teleports are left.",
}


def warning(state: State, settings: Settings, phase: int) -> str:
    """What an action of this phase gives up."""
    return "" if phase == state.phase else _warning(state.phase, phase, _wipes(state, settings))


def _wipes(state: State, settings: Settings) -> bool:
    return bool(state.damage) and lasting_damage(state, settings) != state.damage


@cache
def _warning(now: int, phase: int, wipes: bool) -> str:
    if phase == _TURN_OVER:
        return "forfeits the Pass" if now == UPKEEP else "wipes damage" if wipes else _SKIPPED[now]
    text = f"ends {PHASES[now]}" if phase == now + 1 else f"skips to {PHASES[phase]}"
    return f"{text}, no Pass" if now == UPKEEP else f"{text}, wipes damage" if wipes else text


def last_lp(state: State, lp: int) -> str:
    """The question to ask before paying this many LP."""
    return LAST_LP if 0 < state.me.lp <= lp else ""


@cache
def _verb(token: str, label: str, caution: str, group: str = "") -> Option:
    return Option(
        token,
        label,
        warning=caution,
        group=group,
        compound=token in COMPOUNDS,
        unfold=token in ("muster", "assault"),
    )


@cache
def _conversions(caution: str, group: str, in_upkeep: bool) -> tuple[Option, Option]:
    cost, price = costs.CONVERT_SP, costs.price(costs.CONVERT_SP, 0)
    ending = "no Pass" if in_upkeep else "wipes damage" if "wipes" in caution else ""
    return (
        Option("convert", "Convert SP to LP", cost, None, price, True, caution, group=group),
        Option("convert-end", "Convert and end turn", cost, None, price, True, ending, compound=True),
    )


@lru_cache(maxsize=256)
def _end(caution: str, pass_gain: int) -> Option:
    question = _NO_PASS.format(gain=pass_gain) if pass_gain else ""
    return Option("end", "End turn", final=True, warning=caution, ends_turn=True, confirm=question)


@lru_cache(maxsize=256)
def _pass(gain: int) -> Option:
    return Option("pass", f"Pass for +{gain} LP", final=True, warning="ends the turn")


@lru_cache(maxsize=256)
def _quiet_turn(cost: int) -> Option:
    label, price = "Break, convert and end turn", costs.price(cost, 0)
    return Option("break-convert-end", label, cost, None, price, True, "no Pass", compound=True)


@lru_cache(maxsize=1024)
def _strike(cracks: int, cost: int, sp: int, question: str) -> Option:
    """Its odds, like a repair's, are those of finishing the count, once one roll could."""
    needed, label = CRACKS_TO_BREAK - cracks, f"Break Gem {cracks}/{CRACKS_TO_BREAK}"
    chance = costs.odds_of_at_least(needed, 1) if needed <= 3 else None
    price, note = costs.usual_price(cost, sp), "Three dice: each 6 cracks their Gem."
    return Option("break", label, cost, chance, price, True, note=note, confirm=question)


def _upkeep(state: State, settings: Settings, strike: int) -> list[Option]:
    me, options = state.me, []
    if next(available.summonable(state, settings), None):
        options.append(_verb("summon", "Summon", ""))
        if available.can_muster(state, settings):
            options.append(_verb("muster", "Summon several", ""))
    if me.broken and me.lp >= costs.REPAIR_LP and "repair" not in state.used:
        odds = costs.odds_of_at_least(MENDS_TO_REPAIR - me.mends, 2)
        label, price = f"Repair Gem {me.mends}/{MENDS_TO_REPAIR}", costs.price(0, costs.REPAIR_LP)
        question = last_lp(state, costs.REPAIR_LP)
        options.append(Option("repair", label, costs.REPAIR_LP, odds, price, True, confirm=question))
    if strike:
        options.append(_strike(state.foe.cracks, strike, min(strike, me.sp), last_lp(state, strike - me.sp)))
    return options


def strike_on_offer(state: State) -> int:
    """What a strike at the other Gem costs, or 0 if none can be made."""
    if state.phase != UPKEEP or state.foe.broken or "break" in state.used:
        return 0
    cost = costs.break_cost(state)
    return cost if cost <= state.funds else 0


@lru_cache(maxsize=1024)
def _after_upkeep(
    phase: int,
    wipes: bool,
    move_in: int,
    marches: bool,
    steals: bool,
    attacks: bool,
    assaults: bool,
    converts: bool,
) -> tuple[Option, ...]:
    """Main 1 to Main 2, from what can be done. `move_in` is the phase of the next move, or 0."""

    def caution(then: int) -> str:
        return "" if then == phase else _warning(phase, then, wipes)

    later = _LATER if phase == UPKEEP else ""
    verbs = (
        (move_in == MAIN_1, "move", "Move", MAIN_1, ""),
        (move_in == MAIN_1 and marches, "march", "Advance pawns", MAIN_1, ""),
        (steals, "steal", "Soul Steal", MAIN_1, later),
        (attacks, "attack", "Attack", BATTLE, later),
        (assaults, "assault", "Assault", BATTLE, ""),
        (move_in == MAIN_2, "move", "Move", MAIN_2, ""),
        (move_in == MAIN_2 and marches, "march", "Advance pawns", MAIN_2, ""),
    )
    options = (_verb(token, label, caution(then), group) for can, token, label, then, group in verbs if can)
    return (*options, *(_conversions(caution(MAIN_2), later, phase == UPKEEP) if converts else ()))


def _next_move(state: State) -> int:
    """The first phase in which a piece could move, or 0."""
    found = 0
    for origin in available.movers(state) if state.phase <= MAIN_2 else ():
        if state.phase <= MAIN_1 and not state.moved >> origin & 1:
            return MAIN_1
        found = MAIN_2
    return found


def root(state: State, settings: Settings) -> Step:
    phase, me = state.phase, state.me
    if phase < UPKEEP:
        return _SET_UP[phase]
    options, gain, later, strike = [], 0, "", 0
    if phase == UPKEEP:
        gain, later, strike = costs.pass_gain(state, state.mover), _LATER, strike_on_offer(state)
        options = [*_upkeep(state, settings, strike), _pass(gain)]
    # Much of a match is played with a lone King, who can neither march nor teleport.
    is_alone = armies(state.board)[state.mover].bit_count() == 1
    attacks = phase <= BATTLE and next(available.attackers(state), None) is not None
    converts = phase <= MAIN_2 and me.sp >= costs.CONVERT_SP and "convert" not in state.used
    options += _after_upkeep(
        phase,
        _wipes(state, settings),
        _next_move(state),
        not is_alone and available.can_march(state),
        phase <= MAIN_1 and next(available.stealable(state), None) is not None,
        attacks,
        phase <= BATTLE and can_assault(state, settings, attacks),
        converts,
    )
    if converts and strike and me.sp >= strike + costs.CONVERT_SP:
        options.append(_quiet_turn(strike + costs.CONVERT_SP))
    if not is_alone and next(available.teleporters(state), None) is not None:
        options.append(_verb("teleport", "Teleport", warning(state, settings, END), later))
    options.append(_end(warning(state, settings, _TURN_OVER), gain))
    advice = _ADVICE[phase]
    if phase == UPKEEP and settings.summons != NO_LIMIT:
        left = settings.summons - state.summoned
        advice = f"{advice} Summons left: {left}." if left else "No summons are left this turn."
    prompt = f"{PHASES[phase]}. You have {me.sp} SP and {me.lp} LP.\n{advice}"
    refine = SPLIT if strike and me.lp and me.sp else ""
    return Step(tuple(options), False, prompt, None, 1, refine, False, "What will you do?")
