"""The tree of choices under the actions that bundle others."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from engine.core.contract import IllegalAction, Option, Step, Words
from engine.core.words import counted, listed
from engine.soul_gems.content.board import (
    HOMES,
    NAMES,
    VALUE,
    WORD,
    coloured,
    king_of,
    named,
    occupied,
    promotes,
    shelter,
    squares_in,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.compounds import assault, batches
from engine.soul_gems.rules.compounds.assault import CAP, WITH
from engine.soul_gems.rules.search import offers
from engine.soul_gems.rules.search.offers import Offer
from engine.soul_gems.rules.state import BATTLE, MAIN_1, MAIN_2, NOWHERE, State
from engine.soul_gems.tree.root import last_lp, root, warning

_NO_CAPTURE = "Assault: no capture was found"


def estimate(chance: float) -> Fraction:
    """Odds to show. What is not certain is never rounded to 0% or 100%."""
    return Fraction(1) if chance > 1 - 1e-12 else Fraction(min(9940, max(51, round(chance * 10_000))), 10_000)


def _commit(state: State, label: str, cost: int, caution: str = "") -> Option:
    price = costs.usual_price(cost, state.me.sp)
    return Option("", label, cost, None, price, True, caution, confirm=last_lp(state, cost - state.me.sp))


def _usual_summons(state: State, settings: Settings) -> Iterator[Option]:
    """Pawns to shelter the King or to run, then the starting squares, which fill last to keep prices low."""
    taken, funds, homes = occupied(state.board), state.funds, list[Option]()
    near = shelter(king_of(state.board, state.mover))
    for kind in available.summonable(state, settings):
        piece = coloured(kind, state.mover)
        for square, cost in costs.summon_costs(piece, taken).items():
            if taken >> square & 1 or cost > funds:
                continue
            label = f"{WORD[kind].title()} {NAMES[square]}"
            option = Option(kind + NAMES[square], label, cost, None, costs.usual_price(cost, state.me.sp))
            if HOMES[piece] >> square & 1:
                homes.append(option)
            elif kind == "P" and (near >> square & 1 or square // 8 == 3 + state.mover):
                yield option
    yield from homes


def _muster(state: State, words: Words, settings: Settings) -> Step:
    after = batches.muster(state, words[1:], settings, batches.unseen())
    options, room = tuple(_usual_summons(after, settings)), settings.summons - after.summoned
    prompt = "Summon which pieces? For any other square, use Summon."
    step = Step(options, False, prompt, None, max(1, min(room, len(options))), title="Summon several")
    if len(words) == 1:
        return step
    chosen = listed(f"{WORD[token[0]]} {token[1:]}" for token in words[1:])
    commit = _commit(state, f"Summon {counted(len(words) - 1, 'piece')}", state.funds - after.funds)
    return replace(step, complete=True, prompt=f"To summon: {chosen}.", commit=commit, title="Add more?")


def _march(state: State, words: Words, settings: Settings) -> Step:
    after = batches.march(state, words[1:], settings, batches.unseen())
    board, forward = after.board, -8 if state.mover else 8
    again = after.moved if after.phase == MAIN_1 else 0
    # A pawn's second step takes the turn to Main 2, so those come last.
    origins = sorted(squares_in(available.marchers(after)), key=lambda square: again >> square & 1)
    options = []
    for origin in origins:
        label = f"Pawn {NAMES[origin]} to {NAMES[origin + forward]}"
        label += ", as a queen" * promotes(board[origin], origin + forward)
        caution = warning(state, settings, MAIN_2) if again >> origin & 1 else ""
        price = costs.usual_price(costs.PAWN_STEP, after.me.sp)
        options.append(Option(NAMES[origin], label, costs.PAWN_STEP, None, price, False, caution))
    many = max(1, min(len(options), after.funds // costs.PAWN_STEP))
    step = Step(tuple(options), False, "Which pawns step forward?", None, many, title="Advance which pawns?")
    if len(words) == 1:
        return step
    label, caution = f"Advance {counted(len(words) - 1, 'pawn')}", warning(state, settings, after.phase)
    commit = _commit(state, label, state.funds - after.funds, caution)
    return replace(
        step, complete=True, prompt=f"To advance: {listed(words[1:])}.", commit=commit, title="Add more?"
    )


def _finish(state: State, words: Words, settings: Settings) -> Step:
    batches.check_finish(state, words, settings)
    commit = next(option for option in root(state, settings).options if option.token == words[0])
    return Step((), True, "", replace(commit, token=""))


def attackers_in_words(offer: Offer) -> str:
    """Such as "queen d1–d4, rook a8 and a new knight b1–g6"."""
    board, parts, told = offer.assault.ready.board, {part.square: part for part in offer.parts}, []
    for stage in offer.assault.stages:
        for square in dict.fromkeys(attacker.square for attacker in stage.attackers):
            part = parts.get(square) or assault.Part("", square, square)
            route = "–".join(dict.fromkeys((NAMES[part.start], NAMES[square])))
            screen = f" (clears {NAMES[part.screen]})" if part.screen != NOWHERE else ""
            told.append(f"{'a new ' * bool(part.summoned)}{WORD[board[square]]} {route}{screen}")
    return listed(told)


def _targets(state: State, settings: Settings) -> Step:
    found, options = list(offers.offers(state, settings)), []
    prompt = "Assault which piece? The odds are those of spending all that you have; you choose a cap next."
    if not found:
        found, prompt = list(filter(None, [offers.last_resort(state, settings)])), _NO_CAPTURE
    if not found:
        raise IllegalAction("None of your pieces can be brought to attack with what you have.")
    for offer in found:
        label = f"{WORD[state.board[offer.target]].title()} {NAMES[offer.target]}"
        price = f"from {costs.usual_price(offer.assault.least_cost, state.me.sp)}"
        option = Option(NAMES[offer.target], label, price=price, note=f"With {attackers_in_words(offer)}.")
        options.append(_with_odds(option, offer, offer.chance))
    return Step(
        tuple(options), prompt=prompt, title=_NO_CAPTURE if prompt == _NO_CAPTURE else "Assault which piece?"
    )


def _with_odds(option: Option, offer: Offer, chance: float) -> Option:
    if offer.assault.stages[-1].captures:
        return replace(option, odds=estimate(chance))
    return replace(option, odds=Fraction(0), warning="cannot capture it")


def _capped(state: State, offer: Offer, cap: int, settings: Settings) -> Option:
    option = _commit(state, f"Assault for at most {cap}", cap, warning(state, settings, BATTLE))
    return _with_odds(replace(option, token=f"{CAP}{cap}"), offer, offer.chance_at(cap))


def _caps(state: State, offer: Offer, settings: Settings, *others: Option) -> Step:
    victim, board = state.board[offer.target], state.board
    prize = (
        "which wins" if victim in "Kk" else f"for {costs.REWARD * VALUE[victim] * (not state.me.broken)} SP"
    )
    by = "" if others else f", with {attackers_in_words(offer)}"
    prompt = f"Capture the {named(board, offer.target)}, {prize}{by}."
    if not (stage := offer.assault.stages[-1]).captures:
        prompt = f"Deal {stage.needed} to the {named(board, offer.target)} with {attackers_in_words(offer)}."
    prompt += "\nYou pay only for what is done, and it stops as soon as the cap is too low to succeed."
    options = [_capped(state, offer, cap, settings) for cap in offer.caps(state.me.sp)]
    if others:
        # The step before promised the odds of the suggested attackers, so they come first.
        note = f"Without moving: {attackers_in_words(offer)}."
        options = [*others, *(replace(option, note=note) for option in options)]
    return Step(tuple(options), prompt=prompt, title="Spend at most how much?")


def _assault(state: State, words: Words, settings: Settings) -> Step:
    if len(words) == 1:
        return _targets(state, settings)
    target, parts = assault.target_named(state, words[1]), assault.parts_in(words)
    if words[-1].startswith(CAP):
        prepared = assault.read(state, words, settings, batches.unseen())
        offer = offers.priced(state, target, parts, settings)
        return Step((), True, "", replace(_capped(state, offer, prepared[1], settings), token=""))
    best = offers.best_offer(state, settings, target) or offers.last_resort(state, settings)
    if best is None or len(words) >= len(best.words) or best.words[: len(words)] != words:
        if words[-1] == WITH:
            raise IllegalAction("Name the attackers, as in assault h8 with e5 a1-a8 max=120.")
        return _caps(state, offers.priced(state, target, parts, settings), settings)
    # The offered plan is spelt out a word at a time, in steps of one option, which the panel skips.
    note = f"With {attackers_in_words(best)}."
    onward = _with_odds(
        Option(best.words[len(words)], "Use the attackers suggested", note=note), best, best.chance
    )
    if len(words) == 2 and (standing := offers.standing_offer(state, settings, target)):
        return _caps(state, standing, settings, onward)
    return Step((onward,), prompt=note, title="With which pieces?")


STEPS: dict[str, Callable[[State, Words, Settings], Step]] = {
    "muster": _muster,
    "march": _march,
    "assault": _assault,
    **dict.fromkeys(batches.FINISHES, _finish),
}
