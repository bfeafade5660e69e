"""The deck search, and the decks that it has found."""

from random import Random

from benchmarks.whisperer import field
from engine.whisperer.content.decks import deck_elements, deck_problems
from tests.engine.whisperer.support import CONTENT
from tools.whisperer.champions import survivors
from tools.whisperer.evolution import evolve


def test_the_search_finds_the_cards_that_win():
    cards, rng = [card.id for card in CONTENT.cards if card.element == "fire"], Random(0)

    def good(deck):
        return sum(deck.get(card, 0) for card in cards[:8])

    found = evolve(cards, lambda deck, _: rng.random() < (good(deck) - 8) / 18, 3000, Random(1))
    assert good(found) >= 23 and not deck_problems(CONTENT, found)


def test_a_version_of_a_champion_replaces_it_and_not_the_weakest():
    champions = field.stored("champions")
    decks = [*champions, dict(champions[3])]
    table = [[one + 1] * len(decks) for one in range(len(decks))]
    assert survivors(decks, table) == [*champions[:3], *champions[4:], champions[3]]


def test_the_stored_decks_are_legal_span_the_elements_and_hold_every_card():
    champions, homes = field.stored("champions"), field.stored("homes")
    assert not [
        deck for deck in (*champions, *homes, *field.stored("challengers")) if deck_problems(CONTENT, deck)
    ]
    assert len(champions) == 8 and len({next(iter(deck_elements(CONTENT, deck))) for deck in champions}) >= 4
    assert {card for deck in (*champions, *homes) for card in deck} == {card.id for card in CONTENT.cards}
