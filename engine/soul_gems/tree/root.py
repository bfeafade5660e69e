"""The first step of the tree: what can be done now."""

from functools import lru_cache

from engine.core.contract import Option, Place, Step
from engine.soul_gems.content.board import VALUE, armies
from engine.soul_gems.content.settings import NO_LIMIT, Settings
from engine.soul_gems.rules import available, costs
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
)

SPLIT = "Split cost"
_LATER = "Skip ahead to"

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
    MAIN_1: "Move and steal, then attack.",
    BATTLE: "Damage is wiped when Battle ends.",
    MAIN_2: "Each piece may move once more.",
    END: "Only teleports are left.",
}
_SUMMON, _MUSTER = Option("summon", "Summon"), Option("muster", "Summon several", place=Place.UNFOLDED)
_END = Option("end", "End turn", final=True, place=Place.END)


def root(state: State, settings: Settings) -> Step:
    phase, me = state.phase, state.me
    if phase < UPKEEP:
        return _SET_UP[phase]
    strike = available.strike_on_offer(state)
    options = _upkeep(state, settings, strike) if phase == UPKEEP else []
    advice = _on_upkeep(state, settings, _SUMMON in options) if phase == UPKEEP else _ADVICE[phase]
    # Much of a match is played with a lone King, who can neither march nor teleport.
    is_alone = armies(state.board)[state.mover].bit_count() == 1
    attacks = phase <= BATTLE and next(available.attackers(state), None) is not None
    converts, later = available.can_convert(state), _LATER if phase == UPKEEP else ""
    options += _after_upkeep(
        later,
        available.next_move(state),
        marches=not is_alone and available.can_march(state),
        steals=phase <= MAIN_1 and next(available.stealable(state), None) is not None,
        attacks=attacks,
        assaults=phase <= BATTLE and can_assault(state, settings, attacks),
        converts=converts,
    )
    if converts and strike and me.sp >= (both := strike + costs.CONVERT_SP):
        label = "Break, convert and end turn"
        options.append(Option("break-convert-end", label, both, None, costs.price(both, 0), True))
    if not is_alone and next(available.teleporters(state), None) is not None:
        options.append(Option("teleport", "Teleport", group=later))
    return Step(
        (*options, _END),
        prompt=f"{PHASES[phase]}. You have {me.sp} SP and {me.lp} LP.\n{advice}",
        refine=SPLIT if strike and me.lp and me.sp else "",
        title="What will you do?",
    )


def _upkeep(state: State, settings: Settings, strike: int) -> list[Option]:
    """A strike's odds are those of at least one crack, and a repair's of at least one mend."""
    me, options = state.me, []
    if next(available.summonable(state, settings), None):
        options += [_SUMMON, _MUSTER] if available.can_muster(state, settings) else [_SUMMON]
    if me.broken and me.lp >= costs.REPAIR_LP and "repair" not in state.used:
        label, price = f"Repair Gem {me.mends}/{MENDS_TO_REPAIR}", costs.price(0, costs.REPAIR_LP)
        options.append(Option("repair", label, costs.REPAIR_LP, costs.odds_of_at_least(1, 2), price, True))
    if strike:
        label, price = f"Break Gem {state.foe.cracks}/{CRACKS_TO_BREAK}", costs.usual_price(strike, me.sp)
        options.append(Option("break", label, strike, costs.odds_of_at_least(1, 1), price, True))
    return [*options, Option("pass", f"Pass for +{costs.pass_gain(state, state.mover)} LP", final=True)]


def _on_upkeep(state: State, settings: Settings, can_summon: bool) -> str:
    """What to do first, or why it cannot be done."""
    me, left = state.me, settings.summons - state.summoned
    if me.broken:
        if "repair" in state.used:
            return "No summons: your Gem is still broken, and you get one repair a turn."
        if me.lp < costs.REPAIR_LP:
            return (
                f"No summons: your Gem is broken. A repair costs {costs.REPAIR_LP} LP, which Pass will earn."
            )
        return "No summons until your Gem is repaired."
    if can_summon:
        advice = "Summon first: phases only run forward."
        return advice if settings.summons == NO_LIMIT else f"{advice} Summons left: {left}."
    if left <= 0:
        return "No summons are left this turn."
    if not me.souls:
        return "No summons: none of your own pieces is in your Gem."
    if state.funds < costs.SUMMON_FEE + VALUE[me.souls[-1]]:
        return f"No summons: the cheapest costs {costs.SUMMON_FEE + VALUE[me.souls[-1]]}."
    return "No summons: those that you can afford have no vacant starting square."


@lru_cache(maxsize=256)
def _after_upkeep(
    later: str, move_in: int, *, marches: bool, steals: bool, attacks: bool, assaults: bool, converts: bool
) -> tuple[Option, ...]:
    """Main 1 to Main 2, from what can be done. `move_in` is the phase of the next move, or 0."""
    move, march = Option("move", "Move"), Option("march", "Advance pawns")
    fee, price = costs.CONVERT_SP, costs.price(costs.CONVERT_SP, 0)
    listed = (
        (move_in == MAIN_1, move),
        (move_in == MAIN_1 and marches, march),
        (steals, Option("steal", "Soul Steal", group=later)),
        (attacks, Option("attack", "Attack", group=later)),
        (assaults, Option("assault", "Assault", place=Place.UNFOLDED)),
        (move_in == MAIN_2, move),
        (move_in == MAIN_2 and marches, march),
        (converts, Option("convert", "Convert SP to LP", fee, None, price, True, group=later)),
        (converts, Option("convert-end", "Convert and end turn", fee, None, price, True)),
    )
    return tuple(option for is_open, option in listed if is_open)
