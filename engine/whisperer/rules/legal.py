"""The single actions that the active seat has, for whoever searches through them."""

from collections.abc import Callable, Iterable

from engine.whisperer.content.cards import Card
from engine.whisperer.rules.actions import Action, Aim, Attack, Play, Use
from engine.whisperer.rules.field import Field, Offering
from engine.whisperer.rules.state import UNAIMED

Payments = Callable[[Field, Card], Iterable[tuple[Offering, ...]]]
"""Gives the sets of souls that are to be tried for a card's Recursion or Heavenborn."""


def legal_actions(field: Field, payments: Payments) -> list[Action]:
    """All but ending the turn, and paying the printed cost where a lower price has no drawback."""
    if field.state.stack:
        entry, ability = field.waiting()
        return [Aim(target) for target in field.aims(ability, entry.source)]
    actions: list[Action] = [
        Play(card, bargain, target, offered)
        for card, bargain in field.playable()
        if bargain or card.burst or not field.bargain_applies(card)
        for offered in (payments(field, card) if card.takes_souls else [()])
        for target in field.aims(card.on_play) or [UNAIMED]
    ]
    return actions + board_actions(field)


def board_actions(field: Field) -> list[Action]:
    """What the cards in play can do, while the stack is empty."""
    actions: list[Action] = []
    for piece in field.usable().values():
        ability = field.cards[piece.card].triggers["once-a-turn"]
        actions += [Use(piece, target) for target in field.aims(ability) or [UNAIMED]]
    defenders = field.defenders()
    for soul in field.attackers():
        actions += [Attack(soul, defender) for defender in defenders]
        if field.reaches_player(soul):
            actions.append(Attack(soul))
    return actions
