"""Whisperer's packs: how they are tried, and whether its chances of winning hold with one."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.core.lineup import Lineup, Lot, Seating
from engine.core.packs.schema import Change
from engine.whisperer.content.cards import Ability, Card, Content
from engine.whisperer.content.decks import deck_elements, encode_deck, suits
from engine.whisperer.content.loading import FORMAT
from engine.whisperer.content.options import options_for, recommended_for
from engine.whisperer.content.settling import settle
from engine.whisperer.content.starters import host_for, with_guests

_SHARE_WITH_CARDS = 0.6
_SHARE_OF_OWN_DECKS = 0.7
_MOST_TRIED = 4
_ONCE = ("cast", "introduce", "downfall")


def trial_picks(content: Content, changes: Sequence[Change], rng: Random) -> Lineup:
    """Mostly a trial of some of the pack's cards, and otherwise two starters."""
    written = {(change.section, change.id) for change in changes if change.kind != "left out"}
    cards = [
        card
        for card in content.cards
        if ("card", card.id) in written or any(("token", each.token) in written for each in card.effects)
    ]
    own = [starter for starter in content.starters if ("starter", starter.id) in written]
    if cards and rng.random() < _SHARE_WITH_CARDS:
        return _cards_on_trial(content, cards, rng)
    # Wins against a deck that is itself on trial would tell little.
    usual = [each for each in content.starters if each not in own] or own
    is_for_own = own and rng.random() < _SHARE_OF_OWN_DECKS
    seated = rng.sample([rng.choice(own if is_for_own else usual), rng.choice(usual)], 2)
    return Lineup(
        actions=tuple((seat, ("deck", each.id)) for seat, each in enumerate(seated)),
        lots=tuple(
            Lot("deck", each.name, seat) for seat, each in enumerate(seated) if each in own or not is_for_own
        ),
    )


def _cards_on_trial(content: Content, cards: list[Card], rng: Random) -> Lineup:
    """A starter with some of the cards meets itself without them, so its own strength cancels out."""
    first, seat = rng.choice(cards), rng.randrange(2)
    # A starter that already holds the pack's other cards would blur what this one does.
    plain = [each for each in content.starters if not any(content.by_id[card].is_new for card in each.cards)]
    able = [each for each in plain if first.element in deck_elements(content, each.cards)]
    host = rival = rng.choice(able) if able else host_for(content, first, content.starters)
    elements = deck_elements(content, host.cards)
    others = [card for card in cards if card.element in elements and card.id not in (first.id, *host.cards)]
    guests = [first, *rng.sample(others, min(len(others) // 2, len(cards) // 4, _MOST_TRIED - 1))]
    if first.id in host.cards:
        lacking = [each for each in content.starters if not any(card.id in each.cards for card in guests)]
        rival = rng.choice(lacking or content.starters)
    deck = encode_deck(content, with_guests(content, host.cards, guests))
    return Lineup(
        actions=((seat, ("deck", deck)), (1 - seat, ("deck", rival.id))),
        lots=tuple(Lot("card", guest.name, seat, "card") for guest in guests),
    )


def keeps_model(content: Content) -> bool:
    """The model reads life, souls and cards in hand, so it holds while no card is far stronger than ours."""
    return all(map(_is_ordinary, content.by_id.values()))


def _is_ordinary(card: Card) -> bool:
    aura = abs(card.aura.attack) + abs(card.aura.health) if card.aura else 0
    return (
        card.attack * card.flurry + card.health <= 2 * card.cost + 9
        and aura <= 4
        and all(_size(each) <= (card.cost + 6 if each.when in _ONCE else 5) for each in card.abilities)
    )


def _size(ability: Ability) -> int:
    return sum(effect.amount + abs(effect.attack) + abs(effect.health) for effect in ability.effects)


PACKS = replace(
    FORMAT,
    settle=settle,
    keeps_model=keeps_model,
    options=options_for,
    recommended=recommended_for,
    suits=suits,
    trial_picks=trial_picks,
    seating=Seating("order", "first", "Going first"),
)
