"""The first step of the tree: what can be done now."""

from functools import cache, lru_cache

from engine.core.contract import Option, Place, Step, Words
from engine.soul_gems.content.board import armies
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.search.offers import can_assault
from engine.soul_gems.rules.state import (
    BATTLE,
    COLOUR,
    END,
    KINGS,
    MAIN_1,
    UPKEEP,
    State,
    summons_left,
)

SPLIT = "Split cost"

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
_SUMMON, _MUSTER = Option("summon", "Summon"), Option("muster", "Summon several", place=Place.UNFOLDED)
_END = Option("end", "End turn", final=True, place=Place.END)
_END_WITHOUT_PASSING = Option("end", "End turn", final=True, place=Place.MORE)
_RUNNERS = (~0 << 24, (1 << 40) - 1)
"""By colour: the squares from its fourth rank on."""
_WORTH_CONVERTING = 15
"""SP, once the price is paid."""


def root(state: State, settings: Settings) -> Step:
    phase, me = state.phase, state.me
    if phase < UPKEEP:
        return _SET_UP[phase]
    strike, converts = available.strike_on_offer(state, settings), available.can_convert(state, settings)
    options = _upkeep(state, settings, strike) if phase == UPKEEP else []
    why_not = _why_no_summon(state, settings) if phase == UPKEEP and _SUMMON not in options else ""
    # Much of a match is played with a lone King, who can neither march nor teleport.
    is_alone = armies(state.board)[state.mover].bit_count() == 1
    options += _fighting(state, settings, is_alone)
    if converts:
        options += _conversions(settings.numbers.convert_price, phase == UPKEEP)
    if converts and strike and me.sp >= (both := strike + settings.numbers.convert_price):
        label, price = "Break, convert, end", costs.price(both, 0)
        options.append(Option("break-convert-end", label, both, None, price, True, place=Place.MORE))
    if not is_alone and next(available.teleporters(state, settings), None) is not None:
        options.append(_verb("teleport", "Teleport", phase == END))
    options.append(_END_WITHOUT_PASSING if phase == UPKEEP else _END)
    return Step(
        tuple(options),
        prompt=why_not,
        refine=SPLIT if strike and me.lp and me.sp else "",
        title="What will you do?",
        likely=_likely(state, {option.token for option in options}, settings),
    )


def _likely(state: State, verbs: set[str], settings: Settings) -> str:
    """Never what would skip a phase that has something in it."""
    if state.phase == UPKEEP:
        wanted: Words = ("repair", "summon", "assault", "pass") if state.turn > 2 else ("pass",)
    else:
        spare = state.me.sp - settings.numbers.convert_price
        wanted = ("assault", "convert-end" if spare >= _WORTH_CONVERTING else "end", "end")
    return next(verb for verb in wanted if verb in verbs)


def _upkeep(state: State, settings: Settings, strike: int) -> list[Option]:
    """A strike's odds are those of at least one crack, and a repair's of at least one mend."""
    me, options, summons = state.me, list[Option](), list[Option]()
    if next(available.summonable(state, settings), None):
        summons = [_SUMMON]
        options += [_MUSTER] if available.can_muster(state, settings) else []
    if me.broken and me.lp >= (cost := settings.numbers.repair_price) and "repair" not in state.used:
        label, price = "Repair Gem", costs.price(0, cost)
        options.append(Option("repair", label, cost, costs.odds_of_at_least(1, 2), price, True))
    if strike:
        label, price = "Break Gem", costs.usual_price(strike, me.sp)
        options.append(Option("break", label, strike, costs.odds_of_at_least(1, 1), price, True))
    label = f"Pass turn +{costs.pass_gain(state, state.mover, settings)} LP"
    return [*options, *summons, Option("pass", label, final=True, place=Place.END)]


def _why_no_summon(state: State, settings: Settings) -> str:
    me = state.me
    if me.broken:
        if "repair" in state.used:
            return "Gem broken: one repair a turn."
        if me.lp < settings.numbers.repair_price:
            return f"Gem broken. A repair costs {settings.numbers.repair_price} LP."
        return "No summons until your Gem is repaired."
    if summons_left(state, settings) <= 0:
        return "No summons are left this turn."
    if not me.souls:
        return "No summons: none of your own pieces is in your Gem."
    if state.funds < (least := min(costs.least_summon(kind, settings) for kind in me.souls)):
        return f"No summons: the cheapest costs {least}."
    return "No summons: those that you can afford have no vacant starting square."


def _fighting(state: State, settings: Settings, is_alone: bool) -> list[Option]:
    """What the pieces can do, in the order of the phases. Upkeep's screen has room only for the usual."""
    phase, move_in, enemies = (
        state.phase,
        available.next_move(state, settings),
        armies(state.board)[1 - state.mover],
    )
    moving, striking = [_verb("move", "Move", True)] if move_in else [], []
    if move_in and not is_alone and available.can_march(state, settings):
        is_usual = phase > UPKEEP or bool(available.marchers(state, settings) & _RUNNERS[state.mover])
        moving.append(_verb("march", "Advance pawns", is_usual))
    if phase <= MAIN_1 and (victim := next(available.stealable(state, settings), None)) is not None:
        striking.append(_verb("steal", "Soul Steal", bool(enemies >> victim & 1)))
    if attacks := available.can_attack(state, settings):
        striking.append(_verb("attack", "Attack", phase > UPKEEP))
    if phase <= BATTLE and can_assault(state, settings, attacks):
        striking.append(_verb("assault", "Assault", True))
    return moving + striking if move_in == MAIN_1 else striking + moving


@cache
def _verb(token: str, label: str, is_usual: bool) -> Option:
    return Option(token, label, place=Place.FIRST if is_usual else Place.MORE)


@lru_cache(maxsize=32)
def _conversions(fee: int, in_upkeep: bool) -> tuple[Option, Option]:
    price = costs.price(fee, 0)
    place = Place.MORE if in_upkeep else Place.FIRST
    return (
        Option("convert", "Convert SP to LP", fee, None, price, True, place=Place.MORE),
        Option("convert-end", "Convert and end turn", fee, None, price, True, place=place),
    )
