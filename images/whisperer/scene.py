"""What several pictures work out from their scene."""

from engine.whisperer.content.cards import ELEMENTS, Element
from engine.whisperer.content.settings import HIDDEN, Settings
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.state import Table
from images.painter import Scene


def field_of(scene: Scene[Table]) -> Field:
    rules = scene.view.rules
    return Field(Settings.of(rules.content, rules.options, rules.version), scene.view.table.state)


def elements_seen(field: Field, seat: int) -> list[Element]:
    """The elements of those cards of the seat's that the viewer knows of."""
    side = field.state.sides[seat]
    in_play = [piece.card for piece in field.state.pieces if piece.seat == seat]
    known = {*side.hand, *side.deck, *side.graveyard, *side.banished, *in_play} - {HIDDEN}
    seen = {field.cards[card].element for card in known if field.cards[card].number}
    return [element for element in ELEMENTS if element in seen]
