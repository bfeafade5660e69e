"""How devotion rises and falls (W7 to W10, W28)."""

from collections.abc import Collection

from engine.whisperer.content.cards import ELEMENTS, Card
from engine.whisperer.rules.state import Devotion

MAX_DEVOTION = 10
HIGHEST_FLOOR = 4


def burst_drop(price: int) -> int:
    return (price + 1) // 2


def shifted(total: Devotion, card: Card, shielded: Collection[str] = (), drop: int = 0) -> Devotion:
    """The totals once this card is cast or summoned, and Burst has taken `drop`."""
    pool, rival = card.pool, card.pool ^ 1
    after = [amount and amount - 1 for amount in total]
    after[rival] = max(0, total[rival] - card.cost)
    if shielded:
        after = [
            old if name in shielded else new for name, old, new in zip(ELEMENTS, total, after, strict=True)
        ]
    after[pool] = max(0, min(MAX_DEVOTION, total[pool] + 1 - drop))
    return tuple(after)


def capped(available: Devotion, total: Devotion) -> Devotion:
    return tuple([have if have < most else most for have, most in zip(available, total, strict=True)])


def floored(total: Devotion, own_turn: int) -> Devotion:
    floor = min(own_turn, HIGHEST_FLOOR)
    return tuple([amount if amount > floor else floor for amount in total])


def raised(devotion: Devotion, element: str | None, amount: int) -> Devotion:
    """With `amount` added to one element, or to "every" one."""
    return tuple(
        min(MAX_DEVOTION, old + amount) if element in (name, "every") else old
        for name, old in zip(ELEMENTS, devotion, strict=True)
    )
