"""The step that aims an ability."""

from engine.core.contract import Option, Step
from engine.whisperer.content.cards import Ability, Card
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.state import OPPONENT

FINAL = Option("", "", final=True)
"""What the targets of a free ability are like."""


def aim_step(field: Field, card: Card, ability: Ability, like: Option, source: int = 0) -> Step:
    """An option for each target, with the price and finality of `like`."""
    labels = {soul.piece.uid: soul.title for soul in (*field.own, *field.enemies)}
    labels[OPPONENT] = "Opponent"
    options = [
        Option(token, labels.get(uid) or field.cards[token].name, like.cost, None, like.price, like.final)
        for token, uid in field.target_tokens(field.aims(ability, source)).items()
    ]
    question = f"Aim {card.name} at what?"
    return Step(tuple(options), prompt=question, title=question)
