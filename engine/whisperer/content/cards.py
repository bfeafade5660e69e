"""What a card is made of: a small vocabulary of triggers, targets and effects."""

from functools import cached_property
from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta, Struct

from engine.core.packs.names import key_of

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
Chosen = Literal["enemy", "enemy-soul", "own-soul", "enemy-constant"]
"""As whom an effect is done to, these are a pack's short way to write an aim and "target"."""
Aim = Literal["", Chosen]
Whom = Literal[
    Chosen, "target", "self", "it", "you", "opponent", "allies", "enemies", "all-souls", "random-enemy"
]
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


FIRST_PACK_NUMBER = 10_000
"""The standard cards' numbers are below it."""
MAX_NAME = 24
MAX_BLURB = 100
MOST_EFFECTS = 6
"""On one card, so that its text fits in a hand."""

Small = Annotated[int, Meta(ge=0, le=20)]
Change = Annotated[int, Meta(ge=-20, le=20)]
Id = Annotated[
    str,
    Meta(pattern="^[a-z]+(-[a-z]+)*$", max_length=24, description="Needed only to rename a standard one."),
]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, description="What players call it.")]


def _says(description: str) -> Meta:
    return Meta(description=description)


class _Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Effect(_Data, frozen=True):
    do: Annotated[Verb, _says("What happens.")]
    to: Annotated[Whom, _says("To whom. Damage and effects on souls must say.")] = "you"
    amount: Annotated[Small, _says("Damage, cards, turns and so on, as the effect says.")] = 0
    attack: Annotated[Change, _says("For buff: the change in attack.")] = 0
    health: Annotated[Change, _says("For buff: the change in health.")] = 0
    grant: Annotated[Trait | None, _says("For buff: a keyword that the soul gains.")] = None
    token: Annotated[str, Meta(max_length=40, description="For summon: the token's name.")] = ""
    element: Annotated[Element | Literal["every"] | None, _says("For devote and regain.")] = None


class Ability(_Data, frozen=True):
    when: Annotated[When, _says("Its trigger. A swift's is always cast, and may be left out.")]
    effects: Annotated[
        tuple[Effect, ...], Meta(min_length=1, max_length=4, description="What it does, in order.")
    ]
    aim: Annotated[Aim, _says('Needed only with to = "target": what its owner chooses.')] = ""
    max_cost: Annotated[Small | None, _says("Only a soul of this cost or less may be chosen.")] = None
    element: Annotated[Element | None, _says("Only a soul of this element may be chosen.")] = None

    def whom(self, effect: Effect) -> str:
        """What one of its effects is aimed at, or else whom it is done to."""
        return self.aim if effect.to == "target" else effect.to


class Aura(_Data, frozen=True):
    """A continuous effect. A soul's aura leaves that soul out."""

    to: Annotated[Literal["allies", "enemies"], _says("Whose souls it changes.")]
    attack: Annotated[Change, _says("The change in their attack.")] = 0
    health: Annotated[Change, _says("The change in their health.")] = 0
    grant: Annotated[Trait | None, _says("A keyword that they have.")] = None
    element: Annotated[Element | None, _says("It changes only souls of this element.")] = None


class Card(_Data, frozen=True, dict=True):
    id: Id
    name: Name
    element: Annotated[Element, _says("The devotion that pays for it.")]
    kind: Annotated[Kind, _says("One with attack or health is a soul without saying so.")]
    emblem: Annotated[
        str,
        Meta(
            max_length=40,
            description='A motif, and perhaps an ornament: "wolf stars".',
        ),
    ]
    number: Annotated[int, Meta(ge=0, le=2_000_000)] = 0
    """Stands for the card in share codes, for ever. A token has none."""
    cost: Annotated[int, Meta(ge=0, le=10, description="Its printed cost.")] = 0
    attack: Annotated[Small, _says("A soul's attack.")] = 0
    health: Annotated[Small, _says("A soul's health, at least 1.")] = 0
    rush: Annotated[bool, _says("It may attack the player on the turn it arrives.")] = False
    overwhelm: Annotated[bool, _says("Attack beyond a soul's health hits the opponent.")] = False
    soulwalk: Annotated[bool, _says("It may attack the player past their souls.")] = False
    flurry: Annotated[int, Meta(ge=1, le=5, description="Its attacks in a turn.")] = 1
    stasis: Annotated[Small, _says("The turns of Stasis that it enters with.")] = 0
    high_tide: Annotated[Small, _says("A lower price, just after it is drawn.")] = 0
    sequence: Annotated[Small, _says("A lower price, after another card that turn.")] = 0
    burst: Annotated[Small, _says("A lower price, which costs total devotion.")] = 0
    recursion: Annotated[bool, _says("Souls must also be vanquished to play it.")] = False
    heavenborn: Annotated[bool, _says("Souls must also go back into the deck to play it.")] = False
    abilities: Annotated[
        tuple[Ability, ...],
        Meta(
            max_length=4,
            description=f"One for each trigger; {MOST_EFFECTS} effects in all. They replace the old.",
        ),
    ] = ()
    aura: Annotated[Aura | None, _says("What it does to other souls while it is in play.")] = None
    shields: Annotated[
        tuple[Element, ...],
        Meta(max_length=6, description="Totals that other elements' cards do not lower while it stays."),
    ] = ()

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

    @property
    def is_new(self) -> bool:
        """A pack added it."""
        return self.number >= FIRST_PACK_NUMBER

    @property
    def with_stats(self) -> str:
        """Such as "a 2/1 Echo"."""
        return f"{'an' if self.attack in (8, 11, 18) else 'a'} {self.attack}/{self.health} {self.name}"

    @property
    def effects(self) -> list[Effect]:
        return [effect for ability in self.abilities for effect in ability.effects]

    @cached_property
    def takes_souls(self) -> bool:
        return self.recursion or self.heavenborn

    @cached_property
    def refills(self) -> bool:
        return any(effect.do == "regain" for effect in self.effects)

    @cached_property
    def recalls(self) -> bool:
        """It brings a soul back from the graveyard."""
        return any(effect.do in ("revive", "recall") for effect in self.effects)

    @cached_property
    def bears_on_plays(self) -> bool:
        """While it is in play, another card may do more than it says."""
        return bool(self.aura or self.triggers.keys() & {"you-play", "you-cast", "you-draw", "ally-enters"})

    @cached_property
    def is_one_sided(self) -> bool:
        """Its text only helps its owner or harms the opponent, and never lets a card be played again."""
        aura = self.aura
        fits_aura = aura is None or _favours(aura, is_own=aura.to == "allies")
        return fits_aura and all(
            _is_one_sided(effect, ability.whom(effect))
            for ability in self.abilities
            for effect in ability.effects
        )

    @cached_property
    def only_provides(self) -> bool:
        """It is a swift that changes only its owner's life, devotion and graveyard, or heals."""
        provisions = ("gain", "devote", "regain", "mill", "heal")
        return self.kind == "swift" and all(effect.do in provisions for effect in self.effects)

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


def _is_one_sided(effect: Effect, whom: str) -> bool:
    is_own = whom in ("own-soul", "self", "it", "you", "allies")
    if whom == "all-souls" or effect.do in ("revive", "recall", "regain"):
        return False
    if effect.do == "buff":
        return _favours(effect, is_own=is_own)
    return is_own != (effect.do in ("damage", "stasis", "destroy", "vanquish", "return"))


def _favours(bonus: Effect | Aura, *, is_own: bool) -> bool:
    if is_own:
        return min(bonus.attack, bonus.health) >= 0
    return max(bonus.attack, bonus.health) <= 0 and not bonus.grant


class Starter(_Data, frozen=True):
    id: Id
    name: Name
    blurb: Annotated[str, Meta(max_length=MAX_BLURB, description="A line about it, for the menu of decks.")]
    cards: Annotated[
        dict[Annotated[str, Meta(max_length=40)], Annotated[int, Meta(ge=0, le=40)]],
        Meta(
            max_length=80,
            title='`{ "Cinder Imp" = 3 }`, or a deck list in triple quotes',
            description="All 40 cards, or just the counts that change. A count of 0 takes a card out.",
        ),
    ]
    like: Annotated[str, Meta(max_length=40, description="Another starter, whose cards it begins from.")] = ""


_Item = TypeVar("_Item", Card, Starter)


class Content(Struct, frozen=True, dict=True, omit_defaults=True):
    """What a match is pinned to."""

    cards: tuple[Card, ...]
    """Those that a deck may hold."""
    tokens: tuple[Card, ...]
    starters: tuple[Starter, ...]
    pack: str = ""
    left_out: tuple[tuple[int, str], ...] = ()
    """The number and name of each standard card that the pack does without."""

    @property
    def echo(self) -> Card | None:
        """The token that whoever goes second may start with."""
        return next((token for token in self.tokens if token.id == "echo"), None)

    @cached_property
    def by_id(self) -> dict[str, Card]:
        """Cards and tokens."""
        return {card.id: card for card in (*self.cards, *self.tokens)}

    @cached_property
    def by_number(self) -> dict[int, Card]:
        return {card.number: card for card in self.cards}

    @cached_property
    def by_name(self) -> dict[str, Card]:
        """Cards, under the `key_of` of both name and id."""
        return _by_key(self.cards)

    @cached_property
    def tokens_by_name(self) -> dict[str, Card]:
        return _by_key(self.tokens)

    @cached_property
    def starters_by_name(self) -> dict[str, Starter]:
        return _by_key(self.starters)


def _by_key(items: tuple[_Item, ...]) -> dict[str, _Item]:
    return {key_of(each.name): each for each in items} | {key_of(each.id): each for each in items}
