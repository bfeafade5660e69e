"""The steps of set-up: a deck, and then the cards to replace."""

from engine.core.contract import Option, Place, Shortcut, Step, Words
from engine.core.words import counted, listed
from engine.whisperer.content.cards import Card, Content
from engine.whisperer.content.settings import Settings
from engine.whisperer.rules.field import numbered
from engine.whisperer.rules.setup import needs_deck, read_deck, read_mulligan
from engine.whisperer.rules.state import State

EARLY_COST = 3
"""A dearer card is seldom worth keeping in an opening hand."""

_REPLACE_TITLE = "Cards to replace"
_DECK_PROMPT = "Choose your deck. Your opponent learns it only from the cards you play."


def step(settings: Settings, state: State, seat: int, words: Words) -> Step:
    if needs_deck(state, seat):
        return _deck_step(settings, words)
    return _mulligan_step(settings, state, seat, words)


def dear_cards(content: Content, hand: tuple[str, ...]) -> dict[str, Card]:
    """Those of an opening hand that are best replaced, by token."""
    held = {token: content.by_id[card] for token, card in numbered(list(hand)).items()}
    return {token: card for token, card in held.items() if card.cost > EARLY_COST}


def _deck_step(settings: Settings, words: Words) -> Step:
    prompt = (
        f"{_DECK_PROMPT} This match is for starter decks only." if settings.starters_only else _DECK_PROMPT
    )
    if not words:
        return Step((Option("deck", "Choose a deck"),), prompt=prompt, title="Set-up")
    if words == ("deck",):
        starters = [Option(each.id, each.name, final=True) for each in settings.content.starters]
        return Step(
            tuple(starters),
            prompt=prompt,
            saved=not settings.starters_only,
            title="Starter decks",
            as_menu=True,
        )
    read_deck(settings, words)
    return Step(complete=True, commit=Option("", "Play this deck", final=True))


def _mulligan_step(settings: Settings, state: State, seat: int, words: Words) -> Step:
    content, token = settings.content, settings.second_token
    hand = state.sides[seat].hand
    dear = dear_cards(content, hand)
    if not words:
        second = f"second, with a {token.attack}/{token.health} {token.name} in play" if token else "second"
        order = "first, without drawing" if seat == state.active else second
        options = (
            Option("keep", "Keep hand", final=True),
            Option("mulligan", "Replace some", place=Place.UNFOLDED),
        )
        prompt = f"You go {order}. Keep your hand, or replace any of it once."
        return Step(options, prompt=prompt, title="Your opening hand", likely="mulligan" if dear else "keep")
    replaced = read_mulligan(hand, words)
    if words[0] == "keep":
        return Step(complete=True)
    options_left = tuple(
        Option(token, content.by_id[card].name)
        for token, card in numbered(list(hand)).items()
        if token not in words[1:]
    )
    many = max(1, len(options_left))
    if not replaced:
        shortcut = Shortcut(tuple(dear), f"Replace {len(dear)} costing {EARLY_COST + 1}+") if dear else None
        return Step(
            options_left, prompt="Which cards go back?", many=many, title=_REPLACE_TITLE, shortcut=shortcut
        )
    commit = Option("", f"Replace {counted(len(replaced), 'card')}", final=True)
    names = listed([content.by_id[card].name for card in replaced])
    return Step(options_left, True, f"Going back: {names}.", commit, many, title=_REPLACE_TITLE)
