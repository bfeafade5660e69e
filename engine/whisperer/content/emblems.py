"""The emblems that the painter can draw, and choosing one for a card that names none."""

import re
from binascii import crc32
from collections.abc import Collection

from engine.whisperer.content.cards import Card, Element

_MOTIFS = (
    "acorn anchor angel anvil axe balloon banner bat bear beetle bell bird boar bolt bomb bones book "
    "bottle bow brazier campfire candle cat cauldron chalice chasm chimes claw cloud comet compass coral "
    "crab crow crown dagger dandelion dragon dragonfly drop drum eye fan feather fish flame gem ghost "
    "golem gust harp hawk health heart hedgehog helm henge horn hourglass imp jelly kettle key kite "
    "kraken lantern leaf life lighthouse lion lizard mask moon moth mountain mushroom owl phoenix pickaxe "
    "potion prism ram rat rocks scales scroll scythe seahorse serpent shark shell shield ship shovel "
    "skull snail snowflake spark spider sprout stag star storm sun sunrise sword swords tombstone torch "
    "tornado tower tree trident turtle unicorn volcano wave well whale whirlpool windmill wings wolf"
)
MOTIFS = tuple(_MOTIFS.split())
_ORNAMENTS = "arch bubbles diamond gusts leaves peaks rays ring sparks stars waves web"
ORNAMENTS = tuple(_ORNAMENTS.split())

_USUAL: dict[Element, tuple[str, str]] = {
    "fire": ("imp lizard dragon ram phoenix", "flame spark comet torch campfire"),
    "water": ("fish crab serpent jelly seahorse", "drop wave whirlpool shell trident"),
    "earth": ("golem bear boar beetle stag", "mountain rocks leaf tree gem"),
    "wind": ("bird hawk owl dragonfly moth", "gust cloud feather tornado bolt"),
    "light": ("angel lion unicorn helm wings", "sun star candle sunrise chalice"),
    "dark": ("ghost skull bat crow spider", "moon eye potion tombstone dagger"),
}
"""Motifs for souls, and for other cards."""


def emblem_for(card: Card, taken: Collection[str]) -> str:
    """Its own, with whatever it leaves open chosen by its name: unlike those `taken`, if possible."""
    given = re.findall(r"[^\W_]+", card.emblem.lower())
    if len(given) > 1:
        return " ".join(given)
    motifs = given or _named(card.name) or _USUAL[card.element][card.kind != "soul"].split()
    emblems = [f"{motif} {ornament}" for motif in motifs for ornament in ORNAMENTS]
    start = crc32(card.id.encode()) % len(emblems)
    return next((each for each in emblems[start:] + emblems[:start] if each not in taken), emblems[start])


def _named(name: str) -> list[str]:
    """The last motif in a name, such as the wolf of "Frostwolf"."""
    for word in reversed(re.findall("[a-z]+", name.lower())):
        for motif in MOTIFS:
            if word in (motif, f"{motif}s") or (len(motif) > 3 and word.endswith(motif)):
                return [motif]
    return []
