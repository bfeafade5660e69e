"""The choices worth a computer player's thought."""

from random import Random

from engine.core.game import Advice
from engine.core.words import listed
from engine.whisperer.content.cards import Card, Content
from engine.whisperer.players.evaluation import soul_worth
from engine.whisperer.rules.actions import Action
from engine.whisperer.rules.field import Field, Offering
from engine.whisperer.rules.legal import legal_actions
from engine.whisperer.rules.lethal import MOST_TRIALS, certain_win
from engine.whisperer.rules.setup import needs_deck
from engine.whisperer.rules.state import MAX_SOULS, Table
from engine.whisperer.tree.setup import dear_cards

_BURIED_WORTH = 0.1


def set_up(content: Content, table: Table, rng: Random) -> Advice:
    if needs_deck(table.state, table.seat or 0):
        starter = rng.choice(content.starters)
        return Advice(("deck", starter.id), f"{starter.name} is as good a starter deck as any.")
    if dear := dear_cards(content, table.state.sides[table.seat or 0].hand):
        names = listed(dict.fromkeys(card.name for card in dear.values()))
        return Advice(("mulligan", *dear), f"Replace {names}: cheap cards get your devotion growing.")
    return Advice(("keep",), "Keep this hand: its cards are all cheap enough to play early.")


def winning(field: Field, most_trials: int = MOST_TRIALS) -> Advice | None:
    """The way to a win that is certain this turn, if there is one."""
    line = certain_win(field, most_trials).line
    return Advice(line[0], "This leads to a win this turn.", line[1:]) if line else None


def candidates(field: Field) -> list[Action]:
    """Legal actions other than ending the turn, without those that another plainly betters."""
    return legal_actions(field, lambda field, card: [_cheapest_offering(field, card)])


def _cheapest_offering(field: Field, card: Card) -> tuple[Offering, ...]:
    """The souls that cover the cost at the least loss."""
    worth = {soul.piece.uid: soul_worth(soul) for soul in field.own}
    # By the cost covered, and whether there is room for the new soul.
    best: dict[tuple[int, bool], tuple[float, tuple[Offering, ...]]] = {(0, len(worth) < MAX_SOULS): (0, ())}
    for each in field.offerings(card).values():
        loss = worth[each.piece.uid] if each.piece else _BURIED_WORTH * each.card.cost
        for (covered, room), (lost, picked) in list(best.items()):
            key = (min(card.cost, covered + each.card.cost), room or each.piece is not None)
            if key not in best or lost + loss < best[key][0]:
                best[key] = (lost + loss, (*picked, each))
    return best[card.cost, True][1]
