"""Abilities, characters and maps, and the vocabulary that they are built from."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Skill = Literal["force", "clarity", "arcana"]
Micro = Literal[
    "vitality", "stamina", "mastery", "accuracy", "agility", "critical", "willpower", "wisdom", "intelligence"
]
SKILLS: tuple[Skill, ...] = get_args(Skill)
MICROS: tuple[Micro, ...] = get_args(Micro)
"""Three for each proficiency, in the same order."""

Lasting = Literal["burn", "regen", "slow", "weaken", "expose", "empower", "guard", "sap", "inspire"]
Powered = Literal["damage", "heal", "shield"]
Measured = Literal["push", "pull", "retreat", "leech", "execute", "parry", "bleed", "surge"]
Plain = Literal["pierce", "leap", "blink", "swap", "cleanse", "focus", "echo", "rewind", "cover"]
LASTING, POWERED, MEASURED = (frozenset(get_args(kinds)) for kinds in (Lasting, Powered, Measured))
HARMFUL = frozenset({"burn", "slow", "weaken", "expose", "sap"})

Target = Literal["enemy", "ally", "self", "area", "enemies", "allies", "tile"]
HOSTILE = ("enemy", "area", "enemies")
SLOTS = 4
HERO_POINTS, VILLAIN_POINTS = 7, 10

_Id = Annotated[str, Meta(pattern=r"^[a-z]+(-[a-z]+)*$", max_length=16)]
_Name = Annotated[str, Meta(min_length=1, max_length=16)]
_Height = Annotated[int, Meta(ge=1, le=3)]
_Count = Annotated[int, Meta(ge=0, le=100)]


class Effect(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    kind: Literal[Lasting, Powered, Measured, Plain]
    amount: _Count = 0
    turns: Annotated[int, Meta(ge=0, le=5)] = 0


class Ability(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A card of the Library, or a Talent."""

    id: _Id
    name: _Name
    cost: Annotated[int, Meta(ge=1, le=12)]
    target: Target
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=3)]
    reach: Annotated[int, Meta(ge=0, le=10)] = 0
    radius: Annotated[int, Meta(ge=0, le=2)] = 0
    power: _Count = 0
    skills: tuple[Skill, ...] = ()
    """The proficiencies that it belongs to."""
    scaling: Literal[0, 25, 50, 75, 100] = 0
    """The percentage of their points that is added to its Power."""
    trigger: Literal["", "self", "ally", "either"] = ""
    """For a REACT: whom an enemy ability must be about to affect."""
    threshold: _Count = 0
    """For a REACT: the damage that its default standing order waits for."""

    @property
    def school(self) -> str:
        return " + ".join(skill.title() for skill in self.skills) or "Talent"

    @property
    def section(self) -> str:
        """Its shelf in the Library."""
        return "REACT" if self.trigger else "Mixed" if len(self.skills) > 1 else self.school

    def effect(self, kind: str) -> Effect | None:
        for effect in self.effects:
            if effect.kind == kind:
                return effect
        return None


class Special(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: _Name
    kind: Literal["luck", "bulwark", "vantage", "aura", "flank", "rage", "kindle", "armour", "stride"]
    amount: Annotated[int, Meta(ge=1, le=100)]
    limit: _Count = 0
    """The highest lucky roll, an aura's reach, or the turns that a kindled burn lasts."""


class Build(Struct, frozen=True, forbid_unknown_fields=True):
    """A loadout in the order it is learned, and where new points go, in turn."""

    cards: Annotated[tuple[str, ...], Meta(min_length=SLOTS, max_length=SLOTS)]
    growth: Annotated[tuple[Micro, ...], Meta(min_length=1)]


class Character(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: _Id
    name: _Name
    title: str
    style: Annotated[str, Meta(max_length=60)]
    story: str
    hp: Annotated[int, Meta(ge=25, le=999)]
    recovery: _Count
    points: dict[Micro, _Count]
    growth: Annotated[tuple[Micro, ...], Meta(min_length=1)]
    """Where new points are recommended to go, in turn."""
    suggestions: Annotated[tuple[tuple[str, ...], ...], Meta(min_length=SLOTS, max_length=SLOTS)]
    """For each slot, cards that suit it; the first is the recommendation."""
    special: Special
    talents: tuple[Ability, Ability]
    villain: bool = False
    builds: tuple[Build, ...] = ()
    """Different ways to play it that did well in simulated matches."""
    flat_hp: Annotated[int, Meta(ge=25, le=999)] | None = None
    """In place of `hp` where height gives no damage, since a Villain gains the most from it."""


class Map(Struct, frozen=True, forbid_unknown_fields=True):
    id: _Id
    name: _Name
    rows: tuple[str, ...]
    """From row 15 down to row 1."""

    @property
    def symbols(self) -> str:
        return "".join(reversed(self.rows))


class Wilds(Struct, frozen=True, forbid_unknown_fields=True):
    """How a map is generated. The defaults are for content stored without it."""

    summits: Annotated[tuple[tuple[_Height, _Height], ...], Meta(min_length=1, max_length=12)] = (
        *((3, 3), (2, 3), (2, 2)),
        *((1, 1), (1, 1), (1, 1)),
    )
    """The least and the greatest height of each rise. Every rise has a twin, opposite it."""
    spread: Annotated[int, Meta(ge=3, le=14)] = 14
    """How far from the middle of the map a summit may lie."""


class Content(Struct, frozen=True):
    abilities: tuple[Ability, ...]
    characters: tuple[Character, ...]
    maps: tuple[Map, ...]
    discounts_at: tuple[int, ...] = (6, 12, 18)
    """The Willpower at which cards cost 1 less, each time. The default is for content stored without it."""
    height_percent: int = 35
    """What each level above its target adds to a hit, where height gives damage (C24)."""
    wilds: Wilds = Wilds()
