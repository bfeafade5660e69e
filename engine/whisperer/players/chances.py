"""What tells a spectator who is winning."""

from math import sqrt

from engine.core.game import Gauge, Score
from engine.whisperer.game import Whisperer
from engine.whisperer.players.evaluation import soul_worth
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.state import Table

_FLEETING = ("pressure", "lethal", "souls")
"""These count for more in the hands of whoever moves first."""


def score(rules: Whisperer, table: Table) -> Score:
    return Score("life", tuple(max(0, side.life) for side in table.state.sides))


def gauges(rules: Whisperer, table: Table, seat: int) -> list[Gauge]:
    field = Field(rules.settings, table.state)
    mine, theirs = (table.state.sides[each] for each in (seat, 1 - seat))
    my_attack, their_attack = (sum(soul.attack for soul in field.souls(each)) for each in (seat, 1 - seat))
    return [
        Gauge(max(0, mine.life), "saves {} life", 2),
        Gauge(-max(0, theirs.life), "takes {} more life", 2),
        Gauge(my_attack, "gives you {} more attack in play", 1.5),
        Gauge(-their_attack, "leaves them {} less attack in play", 1.5),
        Gauge(max(mine.total), "adds {} to your best devotion", 0.8),
        Gauge(len(mine.hand), "keeps {} more in your hand", 1),
    ]


def features(rules: Whisperer, table: Table) -> dict[str, float]:
    """Each is the mover's less the other side's, and negated if the mover has the second seat."""
    field = Field(rules.settings, table.state)
    mover, other = _of_seat(field, field.seat), _of_seat(field, 1 - field.seat)
    found = {"to_move": 1.0} | {name: mover[name] - other[name] for name in mover}
    found |= {f"{name}_first": mover[name] for name in _FLEETING}
    return {name: -value for name, value in found.items()} if field.seat else found


def _of_seat(field: Field, seat: int) -> dict[str, float]:
    side, their_life = field.state.sides[seat], max(1, field.state.sides[1 - seat].life)
    souls, devotion = field.souls(seat), sorted(side.total)
    awake = [soul for soul in souls if not soul.in_stasis]
    attack = sum(soul.attack * soul.card.flurry for soul in awake)
    unblocked = sum(soul.attack * soul.card.flurry for soul in awake if soul.walks)
    walls = sum(soul.shown_health for soul in field.souls(1 - seat) if not soul.in_stasis)
    return {
        "life": sqrt(max(0, side.life)),
        "souls": sum(map(soul_worth, souls)) / 10,
        "bodies": sqrt(len(souls)),
        "constants": sum(field.cards[piece.card].cost for piece in field.constants(seat)) / 3,
        "hand": sqrt(len(side.hand)),
        "devotion": min(10, devotion[-1]) / 3,
        "second_devotion": min(10, devotion[-2]) / 3,
        "short_deck": max(0, 6 - len(side.deck) + side.fatigue) / 6,
        "pressure": min(1, attack / their_life),
        "lethal": min(1, max(unblocked, attack - walls) / their_life) ** 2,
    }
