"""Set-up (W2, W4): each seat chooses a deck, and then may replace cards."""

from msgspec.structs import replace

from engine.core.act import Act
from engine.core.contract import IllegalAction, Option, Step, UnfinishedAction, Words
from engine.core.words import counted, listed, quoted
from engine.whisperer import events as ev
from engine.whisperer.actions import nothing_more
from engine.whisperer.card_text import facts
from engine.whisperer.cards import Content
from engine.whisperer.decks import Deck, DeckError, deck_problems, decode_deck, find_starter, looks_like_code
from engine.whisperer.effects.duel import without
from engine.whisperer.field import numbered
from engine.whisperer.state import OPENING_HAND, Side, State
from engine.whisperer.terms import Terms

_REPLACE_TITLE = "Cards to replace"
_DECK_PROMPT = "Choose your deck. Your opponent learns it only from the cards you play."


def needs_deck(state: State, seat: int) -> bool:
    return state.phase == "decks" and not state.sides[seat].deck


def deck_step(terms: Terms, words: Words) -> Step:
    prompt = _DECK_PROMPT + " This match is for starter decks only." * terms.starters_only
    if not words:
        return Step((Option("deck", "Choose a deck"),), prompt=prompt, title="Set-up")
    if words == ("deck",):
        starters = [
            Option(each.id, each.name, final=True, note=each.blurb) for each in terms.content.starters
        ]
        return Step(tuple(starters), prompt=prompt, saved=not terms.starters_only, title="Starter decks")
    _read_deck(terms, words)
    return Step(complete=True, commit=Option("", "Play this deck", final=True))


def choose_deck(terms: Terms, state: State, seat: int, words: Words, act: Act) -> State:
    name, deck = _read_deck(terms, words)
    act.report(ev.DeckChosen(seat))
    act.tally("deck", name, seat)
    side = Side(deck=tuple(card for card in sorted(deck) for _ in range(deck[card])))
    if terms.one_sitting:
        return _deal_to_one(state, seat, side, act)
    state = _decided(state, seat, side)
    return state if state.undecided else _deal_to_both(state, act)


def _read_deck(terms: Terms, words: Words) -> tuple[str, Deck]:
    content = terms.content
    if words[0] != "deck":
        raise IllegalAction(f"First choose a deck, as in: deck {content.starters[0].id}.")
    if len(words) < 2:
        raise UnfinishedAction
    nothing_more(words[2:])
    try:
        if not looks_like_code(words[1]):
            starter = find_starter(content, words[1])
            return starter.id, starter.cards
        if terms.starters_only:
            names = listed([starter.id for starter in content.starters], "or")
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


def mulligan_step(content: Content, state: State, seat: int, words: Words) -> Step:
    if not words:
        order = "first, without drawing" if seat == state.active else "second"
        options = (Option("keep", "Keep this hand", final=True), Option("mulligan", "Replace some cards"))
        prompt = f"You go {order}. Keep your hand, or replace any of it once."
        return Step(options, prompt=prompt, title="Your opening hand")
    hand = state.sides[seat].hand
    replaced = _read_mulligan(hand, words)
    if words[0] == "keep":
        return Step(complete=True)
    options_left = tuple(
        Option(token, content.by_id[card].name, note=facts(content.by_id[card]))
        for token, card in numbered(list(hand)).items()
        if token not in words[1:]
    )
    many = max(1, len(options_left))
    if not replaced:
        return Step(options_left, prompt="Which cards go back?", many=many, title=_REPLACE_TITLE)
    commit = Option("", f"Replace {counted(len(replaced), 'card')}", final=True)
    return Step(
        options_left, True, f"Going back: {_names(content, replaced)}.", commit, many, title=_REPLACE_TITLE
    )


def mulligan(state: State, seat: int, words: Words, act: Act) -> State:
    side = state.sides[seat]
    replaced = _read_mulligan(side.hand, words)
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


def _read_mulligan(hand: tuple[str, ...], words: Words) -> tuple[str, ...]:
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


def _names(content: Content, cards: tuple[str, ...]) -> str:
    return listed([content.by_id[card].name for card in cards])
