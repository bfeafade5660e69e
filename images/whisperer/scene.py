"""What several pictures work out from their scene."""

from engine.whisperer.cards import Element
from engine.whisperer.field import Field
from engine.whisperer.state import HIDDEN, Table
from engine.whisperer.terms import Terms
from images.painter import Scene


def field_of(scene: Scene[Table]) -> Field:
    rules = scene.view.rules
    return Field(Terms.of(rules.content, rules.options, rules.version), scene.view.table.state)


def elements_seen(field: Field, seat: int) -> set[Element]:
    """The elements of those cards of the seat's that the viewer knows of."""
    side = field.state.sides[seat]
    in_play = [piece.card for piece in field.state.pieces if piece.seat == seat]
    known = {*side.hand, *side.deck, *side.graveyard, *side.banished, *in_play} - {HIDDEN}
    return {field.cards[card].element for card in known}
