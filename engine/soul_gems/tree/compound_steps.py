"""The tree of choices under the actions that bundle others."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from engine.core.contract import IllegalAction, Option, Step, Words
from engine.core.words import counted, listed
from engine.soul_gems.content.board import (
    CAMP,
    HOMES,
    NAMES,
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
from engine.soul_gems.rules.search.offer import Offer, estimate, priced
from engine.soul_gems.rules.state import MAIN_1, NOWHERE, State, summons_left
from engine.soul_gems.tree.root import root

_NO_CAPTURE = "Nothing can be captured this turn."
_PAWN_POSTS = (0xFF << 24 | 1 << 11, 0xFF << 32 | 1 << 51)
"""By colour: its fourth rank, and the square in front of its queen's."""


def _commit(state: State, label: str, cost: int) -> Option:
    return Option("", label, cost, None, costs.usual_price(cost, state.me.sp), True)


def _usual_summons(state: State, settings: Settings) -> Iterator[Option]:
    """Pieces on their starting squares; then pawns to shelter the King, to hide the queen, or to run.

    Pawns' starting squares come last, since filling one first could raise another pawn's price.
    """
    taken, funds, last = occupied(state.board), state.funds, list[Option]()
    useful = shelter(king_of(state.board, state.mover)) | _PAWN_POSTS[state.mover]
    for kind in available.summonable(state, settings):
        piece = coloured(kind, state.mover)
        prices = costs.summon_costs(piece, taken, settings)
        for square in squares_in((useful if kind == "P" else HOMES[piece]) & CAMP[state.mover] & ~taken):
            if (cost := prices[square]) <= funds:
                label, price = f"{WORD[kind].title()} {NAMES[square]}", costs.usual_price(cost, state.me.sp)
                option = Option(kind + NAMES[square], label, cost, None, price)
                if kind == "P" and HOMES[piece] >> square & 1:
                    last.append(option)
                else:
                    yield option
    yield from last


def _muster(state: State, words: Words, settings: Settings) -> Step:
    after = batches.muster(state, words[1:], settings, batches.unseen())
    options, room = tuple(_usual_summons(after, settings)), summons_left(after, settings)
    prompt = "Summon which pieces?"
    step = Step(options, prompt=prompt, many=max(1, min(room, len(options))), title="Quick summon")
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
    origins = sorted(squares_in(available.marchers(after, settings)), key=lambda square: again >> square & 1)
    options, fare = [], costs.pawn_step(settings)
    for origin in origins:
        label = f"Pawn {NAMES[origin]} to {NAMES[origin + forward]}"
        label += ", as a queen" if promotes(board[origin], origin + forward) else ""
        price = costs.usual_price(fare, after.me.sp)
        options.append(Option(NAMES[origin], label, fare, None, price))
    many = max(1, min(len(options), after.funds // fare))
    step = Step(tuple(options), prompt="Which pawns step forward?", many=many, title="Advance which pawns?")
    if len(words) == 1:
        return step
    commit = _commit(state, f"Advance {counted(len(words) - 1, 'pawn')}", state.funds - after.funds)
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
            told.append(f"{'a new ' if part.summoned else ''}{WORD[board[square]]} {route}{screen}")
    asides = [f"{WORD[board[p.square]]} {NAMES[p.start]}–{NAMES[p.square]}" for p in offer.parts if p.aside]
    return f"{listed(told)}, after {listed(asides)}" if asides else listed(told)


def _targets(state: State, settings: Settings) -> Step:
    """Each shows the highest cap that is worth choosing, with the odds at that cap."""
    found, title, options = list(offers.offers(state, settings)), "Assault which piece?", []
    if not found:
        found, title = list(filter(None, [offers.last_resort(state, settings)])), _NO_CAPTURE
    if not found:
        raise IllegalAction("None of your pieces can be brought to attack with what you have.")
    for offer in found:
        label = f"{WORD[state.board[offer.target]].title()} {NAMES[offer.target]}"
        options.append(_at_its_best(state, offer, NAMES[offer.target], label))
    return Step(tuple(options), prompt=title, title="Assault which piece?")


def _at_its_best(state: State, offer: Offer, token: str, label: str) -> Option:
    cap = offer.caps(state.me.sp)[-1]
    return Option(token, label, None, _odds(offer, cap), f"up to {costs.usual_price(cap, state.me.sp)}")


def _odds(offer: Offer, cap: int) -> Fraction:
    return estimate(offer.chance_at(cap)) if offer.captures else Fraction(0)


def _capped(state: State, offer: Offer, cap: int, token: str, label: str = "Assault") -> Option:
    price = f"up to {costs.usual_price(cap, state.me.sp)}"
    return Option(token, label, cap, _odds(offer, cap), price, True)


def _caps(state: State, offer: Offer, settings: Settings, *others: Option) -> Step:
    """The step before promised the odds of the suggested attackers, so `others` come first."""
    victim, name = state.board[offer.target], named(state.board, offer.target)
    if not offer.captures:
        aim = f"Deal {offer.assault.stages[-1].needed} to the {name}"
    elif victim in "Kk":
        aim = f"Capture the {name} and win"
    elif state.me.broken or not costs.reward(victim, settings):
        aim = f"Capture the {name}"
    else:
        aim = f"Capture the {name} and earn {costs.reward(victim, settings)} SP"
    prompt = f"{aim}." if others else f"{aim}.\nWith {attackers_in_words(offer)}."
    caps = offer.caps(state.me.sp)
    likely = f"{CAP}{offer.usual_cap(caps)}" if offer.captures else ""
    return Step(
        (
            *others,
            *(_capped(state, offer, cap, f"{CAP}{cap}", "Stay put" if others else "Assault") for cap in caps),
        ),
        prompt=prompt,
        title="Spend at most how much?",
        likely=others[0].token if others else likely,
    )


def _assault(state: State, words: Words, settings: Settings) -> Step:
    if len(words) == 1:
        return _targets(state, settings)
    target, parts = assault.target_named(state, words[1]), assault.parts_in(words)
    if words[-1].startswith(CAP):
        prepared = assault.read(state, words, settings, batches.unseen())
        offer = priced(state, target, parts, settings)
        return Step((), True, "", _capped(state, offer, prepared[1], ""))
    best = offers.suggested(state, settings, target)
    if best is None or len(words) >= len(best.words) or best.words[: len(words)] != words:
        if words[-1] == WITH:
            raise IllegalAction("Name the attackers, as in assault h8 with e5 a1-a8 max=120.")
        return _caps(state, priced(state, target, parts, settings), settings)
    # The offered plan is spelt out a word at a time, in steps of one option, which the panel skips.
    token = best.words[len(words)]
    onward = _at_its_best(state, best, token, "Move up" if token == WITH else token)
    if len(words) == 2 and (standing := offers.standing_offer(state, settings, target)):
        return _caps(state, standing, settings, onward)
    return Step((onward,), prompt=f"With {attackers_in_words(best)}.", title="With which pieces?")


STEPS: dict[str, Callable[[State, Words, Settings], Step]] = {
    "muster": _muster,
    "march": _march,
    "assault": _assault,
    **dict.fromkeys(batches.FINISHES, _finish),
}
