"""Abilities, characters and maps, and the vocabulary that they are built from."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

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

Emblem = Literal["", "cap", "gate", "bow", "lamp", "dagger", "shovel", "flame", "mountain", "bolt"]
Tint = Literal["", "blue", "silver", "green", "gold", "violet", "orange"]
_FIRST_LOOKS: dict[str, tuple[Emblem, Tint]] = {
    "davin": ("cap", "blue"),
    "gorran": ("gate", "silver"),
    "sefa": ("bow", "green"),
    "maren": ("lamp", "gold"),
    "nyx": ("dagger", "violet"),
    "tova": ("shovel", "orange"),
    "fosfor": ("flame", ""),
    "baruka": ("mountain", ""),
    "zaphis": ("bolt", ""),
}
"""Kept out of the data, since these characters are also in content that was stored without looks."""

_Id = Annotated[
    str,
    Meta(
        pattern=r"^[a-z]+(-[a-z]+)*$",
        max_length=20,
        description="Made from the name. Give it only to rename.",
    ),
]
_Name = Annotated[str, Meta(min_length=1, max_length=20, description="What players see, and type.")]
_Height = Annotated[int, Meta(ge=1, le=3)]
_Count = Annotated[int, Meta(ge=0, le=100)]
_Health = Annotated[int, Meta(ge=25, le=999)]
_CardName = Annotated[str, Meta(max_length=40)]
_Growth = Annotated[tuple[Micro, ...], Meta(max_length=30)]


def _about(description: str) -> Meta:
    return Meta(description=description)


class Effect(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    kind: Annotated[Literal[Lasting, Powered, Measured, Plain], _about("What it does.")]
    amount: Annotated[_Count, _about("Its N, for the kinds that have one.")] = 0
    turns: Annotated[
        int, Meta(ge=0, le=5, description="How long a lasting effect lasts: 1 unless given.")
    ] = 0


class Ability(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A card of the Library, or a Talent."""

    id: _Id
    name: _Name
    cost: Annotated[int, Meta(ge=1, le=12, description="In Will.")]
    target: Annotated[Target, _about("Whom it affects.")]
    effects: Annotated[
        tuple[Effect, ...],
        Meta(
            min_length=1,
            max_length=3,
            description='What it does, in order, such as ["damage", "push 2", "burn 3 for 2 turns"].',
        ),
    ]
    reach: Annotated[int, Meta(ge=0, le=10, description="Needed for every target but self.")] = 0
    radius: Annotated[int, Meta(ge=0, le=2, description="How far an area spreads: 1 unless given.")] = 0
    power: Annotated[_Count, _about("The size of its damage, heal or shield.")] = 0
    skills: Annotated[
        tuple[Skill, ...],
        Meta(
            max_length=3,
            description="The proficiencies that it belongs to. A card needs one; a Talent need not.",
        ),
    ] = ()
    scaling: Annotated[
        Literal[0, 25, 50, 75, 100], _about("The percentage of their points that is added to its Power.")
    ] = 0
    trigger: Annotated[
        Literal["", "self", "ally", "either"],
        _about("Makes it a REACT, for when an enemy ability would affect its owner, an ally, or either."),
    ] = ""
    threshold: Annotated[_Count, _about("The damage that a REACT's first standing order waits for.")] = 0

    @property
    def school(self) -> str:
        return " + ".join(skill.title() for skill in self.skills) or "Talent"

    @property
    def section(self) -> str:
        """Its shelf in the Library."""
        return "REACT" if self.trigger else "Mixed" if len(self.skills) > 1 else self.school

    @property
    def needs_ally(self) -> bool:
        return self.trigger == "ally" or self.effect("swap") is not None

    def effect(self, kind: str) -> Effect | None:
        for effect in self.effects:
            if effect.kind == kind:
                return effect
        return None


class Special(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: _Name
    kind: Annotated[
        Literal["luck", "bulwark", "vantage", "aura", "flank", "rage", "kindle", "armour", "stride"],
        _about("What it does."),
    ]
    amount: Annotated[int, Meta(ge=1, le=100, description="Its N.")]
    limit: Annotated[
        _Count, _about("The highest lucky roll, an aura's Reach, or the turns that a kindled Burn lasts.")
    ] = 0


class Build(Struct, frozen=True, forbid_unknown_fields=True):
    cards: Annotated[
        tuple[_CardName, ...],
        Meta(min_length=SLOTS, max_length=SLOTS, description="A loadout, in the order that it is learned."),
    ]
    growth: Annotated[_Growth, Meta(min_length=1, description="Where new points go, in turn.")]


class Character(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: _Id
    name: _Name
    hp: Annotated[_Health, _about("Before Vitality. Standard Heroes have about 90, and Villains about 240.")]
    special: Annotated[Special, _about("Its own rule, which is always on.")]
    talents: Annotated[
        tuple[Ability, ...],
        Meta(
            max_length=6,
            title="two, with the fields of an ability",
            description="Each goes under its own [[character.talents]]. "
            "To change one, name it and give what changes. To replace one, write both that it will have.",
        ),
    ]
    villain: Annotated[bool, _about("Otherwise it is a Hero.")] = False
    recovery: Annotated[_Count, _about("The HP that it regains each turn.")] = 2
    emblem: Annotated[Emblem, _about("On its token. Without one, the token has its initial.")] = ""
    colour: Annotated[Tint, _about("Of a Hero's token: the least used unless given.")] = ""
    title: Annotated[str, Meta(max_length=30, description="Follows its name, as in “the Wildfire”.")] = ""
    style: Annotated[str, Meta(max_length=60, description="A line on how it plays.")] = ""
    story: Annotated[str, Meta(max_length=500, description="Shown on its card.")] = ""
    points: Annotated[
        dict[Micro, _Count],
        Meta(
            max_length=len(MICROS),
            description=f"Its first points, {HERO_POINTS} for a Hero and {VILLAIN_POINTS} for a Villain. "
            "Unless given, they suit its Talents and suggestions.",
        ),
    ] = field(default_factory=dict)
    growth: Annotated[
        _Growth,
        _about("Where new points are recommended to go, in turn. Unless given, they follow its first."),
    ] = ()
    suggestions: Annotated[
        tuple[Annotated[tuple[_CardName, ...], Meta(max_length=4)], ...],
        Meta(
            max_length=SLOTS,
            title="up to 4 names of cards, or lists of them",
            description="For each slot, a card that suits it, or a list with the recommended one first. "
            "Slots not given are filled to suit its points.",
        ),
    ] = ()
    builds: Annotated[
        tuple[Build, ...], Meta(max_length=3, description="Ways to play it, for its card.")
    ] = ()
    flat_hp: Annotated[
        _Health | None,
        _about(
            "In place of hp under height=reach, where a Villain needs more. Changing hp alone removes it."
        ),
    ] = None

    @property
    def full_name(self) -> str:
        return f"{self.name}, {self.title}" if self.title else self.name

    @property
    def looks(self) -> tuple[Emblem, Tint]:
        emblem, colour = _FIRST_LOOKS.get(self.id, ("", ""))
        return self.emblem or emblem, self.colour or colour

    def skill_points(self, skill: Skill) -> int:
        first = 3 * SKILLS.index(skill)
        return sum(self.points.get(micro, 0) for micro in MICROS[first : first + 3])


class Map(Struct, frozen=True, forbid_unknown_fields=True):
    id: _Id
    name: Annotated[str, Meta(min_length=1, max_length=24, description="What players see.")]
    rows: Annotated[
        tuple[Annotated[str, Meta(max_length=100)], ...],
        Meta(
            max_length=100,
            title="15 rows of 15 tiles",
            description="A drawing, between triple quotes. Spaces are ignored. "
            "The Heroes start at its bottom left, and the Villain at its top right.",
        ),
    ]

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
    height_percent: _Count = 35
    """What each level above its target adds to a hit, where height gives damage (C24)."""
    wilds: Wilds = Wilds()
    pack: str = ""
