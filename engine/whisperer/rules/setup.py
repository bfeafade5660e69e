"""Set-up (W2, W4): each seat chooses a deck, and then may replace cards."""

from msgspec.structs import replace

from engine.core.act import Act
from engine.core.contract import IllegalAction, UnfinishedAction, Words
from engine.core.words import listed, quoted
from engine.whisperer.content.codes import looks_like_code
from engine.whisperer.content.decks import (
    Deck,
    DeckError,
    deck_problems,
    decode_deck,
    find_starter,
    starter_names,
)
from engine.whisperer.content.settings import Settings
from engine.whisperer.rules import events as ev
from engine.whisperer.rules import stack
from engine.whisperer.rules.checks import nothing_more
from engine.whisperer.rules.duel import Duel, without
from engine.whisperer.rules.field import numbered
from engine.whisperer.rules.state import OPENING_HAND, Side, State


def needs_deck(state: State, seat: int) -> bool:
    return state.phase == "decks" and not state.sides[seat].deck


def choose_deck(settings: Settings, state: State, seat: int, words: Words, act: Act) -> State:
    name, deck = read_deck(settings, words)
    act.report(ev.DeckChosen(seat))
    act.tally("deck", name, seat)
    side = Side(deck=tuple(card for card in sorted(deck) for _ in range(deck[card])))
    if settings.one_sitting:
        return _deal_to_one(state, seat, side, act)
    state = _decided(state, seat, side)
    return state if state.undecided else _deal_to_both(state, act)


def read_deck(settings: Settings, words: Words) -> tuple[str, Deck]:
    content = settings.content
    if words[0] != "deck":
        raise IllegalAction(f"First choose a deck, as in: deck {starter_names(content)[0]}.")
    if len(words) < 2:
        raise UnfinishedAction
    nothing_more(words[2:])
    try:
        if not looks_like_code(words[1]):
            starter = find_starter(content, words[1])
            return starter.id, starter.cards
        if settings.starters_only:
            names = listed(starter_names(content), "or")
            raise IllegalAction(f"This match is for starter decks only: {names}.")
        deck = decode_deck(content, words[1])
    except DeckError as error:
        raise IllegalAction(str(error)) from None
    if problems := deck_problems(content, deck):
        raise IllegalAction(" ".join(problems[:5]))
    return "own", deck


def _deal_to_both(state: State, act: Act) -> State:
    first = act.roll(2) - 1
    act.report(ev.Tossed(first))
    one, other = (_dealt(side, seat, first, act) for seat, side in enumerate(state.sides))
    return State("mulligan", (one, other), active=first)


def _deal_to_one(state: State, seat: int, side: Side, act: Act) -> State:
    """Each seat learns of the toss between its deck and its mulligan, whichever of them comes first."""
    is_early = needs_deck(state, 1 - seat)
    first = act.roll(2) - 1 if is_early else state.active
    act.report(ev.Tossed(first, seats=(seat,) if is_early else None))
    sides = _with_side(state, seat, _dealt(side, seat, first, act))
    return replace(state, phase="decks" if is_early else "mulligan", sides=sides, active=first)


def _dealt(side: Side, seat: int, first: int, act: Act) -> Side:
    deck = tuple(act.shuffled(side.deck))
    act.report(ev.Dealt(seat, deck[:OPENING_HAND], seats=(seat,)))
    act.tally("order", "first" if seat == first else "second", seat)
    return Side(deck=deck[OPENING_HAND:], hand=deck[:OPENING_HAND])


def mulligan(state: State, seat: int, words: Words, act: Act) -> State:
    side = state.sides[seat]
    replaced = read_mulligan(side.hand, words)
    if words == ("mulligan",):
        raise UnfinishedAction
    act.report(ev.HandSettled(seat))
    if replaced:
        hand, dealt = side.hand, side.deck[: len(replaced)]
        for card in replaced:
            hand = without(hand, card)
        side = Side(deck=tuple(act.shuffled(side.deck[len(replaced) :] + replaced)), hand=hand + dealt)
        act.report(ev.Swapped(seat, replaced, dealt, seats=(seat,)))
    return _decided(state, seat, side)


def begin(settings: Settings, state: State, act: Act) -> State:
    """The first turn, once both hands are settled."""
    duel = Duel(settings, state, act)
    if settings.second_token:
        act.report(ev.Repaid(duel.enter(1 - state.active, settings.second_token).who))
    stack.begin_turn(duel, state.active)
    stack.run(duel)
    return duel.frozen()


def read_mulligan(hand: tuple[str, ...], words: Words) -> tuple[str, ...]:
    if words[0] == "keep":
        nothing_more(words[1:])
    elif words[0] != "mulligan":
        raise IllegalAction("First settle your hand: keep, or mulligan with the cards to replace.")
    left, replaced = numbered(list(hand)), []
    for token in words[1:]:
        if token not in left:
            raise IllegalAction(f"Your hand has no {quoted(token)} left to replace.")
        replaced.append(left.pop(token))
    return tuple(replaced)


def _with_side(state: State, seat: int, side: Side) -> tuple[Side, Side]:
    return (state.sides[0], side) if seat else (side, state.sides[1])


def _decided(state: State, seat: int, side: Side) -> State:
    undecided = tuple(other for other in state.undecided if other != seat)
    return replace(state, sides=_with_side(state, seat, side), undecided=undecided)
