"""What a card is made of: a small vocabulary of triggers, targets and effects."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Element = Literal["fire", "water", "earth", "wind", "light", "dark"]
ELEMENTS: tuple[Element, ...] = get_args(Element)
"""Conflicting elements stand side by side, so the rival of element `n` is `n ^ 1`."""

Kind = Literal["soul", "swift", "constant"]
Trait = Literal["rush", "overwhelm", "soulwalk"]
TRAITS: dict[Trait, int] = {"rush": 1, "overwhelm": 2, "soulwalk": 4}
RUSH, OVERWHELM, SOULWALK = TRAITS.values()

When = Literal[
    "cast",
    "introduce",
    "downfall",
    "once-a-turn",
    "turn-start",
    "turn-end",
    "attacks",
    "ally-enters",
    "ally-falls",
    "enemy-falls",
    "you-play",
    "you-cast",
    "you-draw",
    "you-gain",
]
Aim = Literal["", "enemy", "enemy-soul", "own-soul", "enemy-constant"]
Whom = Literal["target", "self", "it", "you", "opponent", "allies", "enemies", "all-souls", "random-enemy"]
Verb = Literal[
    "damage",
    "heal",
    "buff",
    "stasis",
    "wake",
    "destroy",
    "vanquish",
    "return",
    "gain",
    "draw",
    "mill",
    "summon",
    "revive",
    "recall",
    "devote",
    "regain",
]

Small = Annotated[int, Meta(ge=0, le=20)]
Change = Annotated[int, Meta(ge=-20, le=20)]
Id = Annotated[str, Meta(pattern="^[a-z]+(-[a-z]+)*$", max_length=24)]


class _Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Effect(_Data, frozen=True):
    do: Verb
    to: Whom = "you"
    amount: Small = 0
    """Damage, cards, turns and so on; for `revive` and `recall`, the highest cost."""
    attack: Change = 0
    health: Change = 0
    grant: Trait | None = None
    token: str = ""
    element: Element | Literal["every"] | None = None


class Ability(_Data, frozen=True):
    when: When
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1)]
    aim: Aim = ""
    """What its owner chooses as the target."""
    max_cost: Small | None = None
    element: Element | None = None
    """With `max_cost`, narrows the souls that may be aimed at."""


class Aura(_Data, frozen=True):
    """A continuous effect. A soul's aura leaves that soul out."""

    to: Literal["allies", "enemies"]
    attack: Change = 0
    health: Change = 0
    grant: Trait | None = None
    element: Element | None = None


class Card(_Data, frozen=True, dict=True):
    id: Id
    name: Annotated[str, Meta(pattern="^[A-Z][A-Za-z' ]+$", max_length=20)]
    element: Element
    kind: Kind
    emblem: Annotated[str, Meta(pattern="^[a-z]+ [a-z]+$")]
    """A motif and an ornament, for the painter."""
    number: Annotated[int, Meta(ge=0, le=9999)] = 0
    """Stands for the card in share codes, for ever. A token has none."""
    cost: Annotated[int, Meta(ge=0, le=10)] = 0
    attack: Small = 0
    health: Small = 0
    rush: bool = False
    overwhelm: bool = False
    soulwalk: bool = False
    flurry: Annotated[int, Meta(ge=1, le=5)] = 1
    stasis: Small = 0
    high_tide: Small = 0
    sequence: Small = 0
    burst: Small = 0
    recursion: bool = False
    heavenborn: bool = False
    abilities: tuple[Ability, ...] = ()
    aura: Aura | None = None
    shields: tuple[Element, ...] = ()
    """While it is in play, these totals of its owner do not fall for cards of other elements."""

    @cached_property
    def pool(self) -> int:
        """Where its element stands in a tuple of devotion."""
        return ELEMENTS.index(self.element)

    @property
    def rival(self) -> Element:
        return ELEMENTS[self.pool ^ 1]

    @cached_property
    def traits(self) -> int:
        return RUSH * self.rush | OVERWHELM * self.overwhelm | SOULWALK * self.soulwalk

    @cached_property
    def triggers(self) -> dict[str, Ability]:
        return {ability.when: ability for ability in self.abilities}

    @cached_property
    def on_play(self) -> Ability | None:
        """The ability that is aimed as the card is played."""
        return self.triggers.get("cast") or self.triggers.get("introduce")

    @cached_property
    def takes_souls(self) -> bool:
        return self.recursion or self.heavenborn

    @cached_property
    def refills(self) -> bool:
        return any(effect.do == "regain" for ability in self.abilities for effect in ability.effects)

    @cached_property
    def recalls(self) -> bool:
        """It brings a soul back from the graveyard."""
        return any(effect.do in ("revive", "recall") for each in self.abilities for effect in each.effects)

    @cached_property
    def bears_on_plays(self) -> bool:
        """While it is in play, another card may do more than it says."""
        return bool(self.aura or self.triggers.keys() & {"you-play", "you-cast", "you-draw", "ally-enters"})

    @cached_property
    def only_draws(self) -> int | None:
        """How many cards playing it draws, where it does nothing else as it is played."""
        effects = self.on_play.effects if self.on_play else ()
        if self.aura or self.takes_souls or any(effect.do != "draw" for effect in effects):
            return None
        return sum(effect.amount for effect in effects)

    @cached_property
    def bears_on_fights(self) -> bool:
        """A fight of its own may do more than trade blows."""
        return bool(self.aura or self.triggers.keys() & {"attacks", "downfall"})

    @cached_property
    def watches_deaths(self) -> bool:
        return bool(self.triggers.keys() & {"ally-falls", "enemy-falls"})

    @cached_property
    def bargain(self) -> tuple[str, int]:
        """Its alternative price as (keyword, price), or ("", cost)."""
        prices = (("high-tide", self.high_tide), ("sequence", self.sequence), ("burst", self.burst))
        return next((price for price in prices if price[1]), ("", self.cost))


class Starter(_Data, frozen=True):
    id: Id
    name: str
    blurb: Annotated[str, Meta(max_length=100)]
    cards: dict[str, int]


class Content(Struct, frozen=True, dict=True):
    """What a match is pinned to."""

    cards: tuple[Card, ...]
    """Those that a deck may hold."""
    tokens: tuple[Card, ...]
    starters: tuple[Starter, ...]

    @cached_property
    def by_id(self) -> dict[str, Card]:
        """Cards and tokens."""
        return {card.id: card for card in (*self.cards, *self.tokens)}

    @cached_property
    def by_number(self) -> dict[int, Card]:
        return {card.number: card for card in self.cards}

    @cached_property
    def by_name(self) -> dict[str, Card]:
        """Cards, under the `name_key` of both name and id."""
        return {name_key(name): card for card in self.cards for name in (card.id, card.name)}


def name_key(name: str) -> str:
    """A name without case, spacing or punctuation."""
    return "".join(filter(str.isalnum, name.casefold())).replace("ʼ", "")
