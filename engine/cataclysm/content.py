"""Abilities, characters and maps: their vocabulary, and reading them from the data files."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from engine.cataclysm.grid import BY_NAME, SIZE
from engine.cataclysm.maps import flaw
from engine.cataclysm.terrain import HEIGHTS
from engine.core.data import ContentError, parse_items, read_text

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
RESERVED = (
    *("pick", "start", "auto", "always", "take", "learn", "train", "swap", "pray"),
    *("move", "approach", "end", "react", "decline", "orders", "points"),
)
SLOTS = 4
HERO_POINTS, VILLAIN_POINTS = 7, 10

_Id = Annotated[str, Meta(pattern=r"^[a-z]+(-[a-z]+)*$", max_length=16)]
_Name = Annotated[str, Meta(min_length=1, max_length=16)]
_Count = Annotated[int, Meta(ge=0, le=100)]
_NEEDS_TARGET = {
    **dict.fromkeys(("damage", "push", "pull", "leech", "execute", "pierce", *HARMFUL), HOSTILE),
    **dict.fromkeys(("heal", "shield", "cleanse"), ("ally", "allies", "self")),
    **dict.fromkeys(("bleed", "surge", "focus", "echo", "rewind"), ("self",)),
    **dict.fromkeys(("swap", "cover"), ("ally",)),
    "leap": ("enemy",),
    "blink": ("tile",),
}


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


class Map(Struct, frozen=True, forbid_unknown_fields=True):
    id: _Id
    name: _Name
    rows: tuple[str, ...]
    """From row 15 down to row 1."""

    @property
    def symbols(self) -> str:
        return "".join(reversed(self.rows))


DISCOUNTS_AT = (6, 18)


class Content(Struct, frozen=True):
    abilities: tuple[Ability, ...]
    characters: tuple[Character, ...]
    maps: tuple[Map, ...]
    discounts_at: tuple[int, ...] = (6, 12, 18)
    """The Willpower at which cards cost 1 less, each time. The default is for content stored without it."""


def load_content() -> Content:
    return parse_content(
        *(read_text("engine.cataclysm", f"{name}.toml") for name in ("abilities", "characters", "maps"))
    )


def parse_content(abilities_text: str, characters_text: str, maps_text: str) -> Content:
    abilities = parse_items(abilities_text, "abilities.toml", "ability", Ability, _check_card)
    check = partial(_check_character, {ability.id for ability in abilities})
    characters = parse_items(characters_text, "characters.toml", "character", Character, check)
    maps = parse_items(maps_text, "maps.toml", "map", Map, _check_map)
    taken = {*RESERVED, *SKILLS, *MICROS, *BY_NAME}
    _claim_ids(taken, "abilities.toml", abilities)
    _claim_ids(taken, "characters.toml", characters)
    _claim_ids(taken, "characters.toml", [talent for each in characters for talent in each.talents])
    _claim_ids(taken, "maps.toml", maps)
    return Content(tuple(abilities), tuple(characters), tuple(maps), DISCOUNTS_AT)


def _claim_ids(taken: set[str], source: str, items: Iterable[Ability | Character | Map]) -> None:
    for item in items:
        if item.id in taken:
            raise ContentError(f"{source}: {item.name!r}: id {item.id!r} is already in use")
        taken.add(item.id)


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def _check_card(ability: Ability) -> None:
    _require(ability.skills, "skills must name at least one proficiency")
    _check_ability(ability)


def _check_ability(ability: Ability) -> None:
    target, kinds = ability.target, {effect.kind for effect in ability.effects}
    _require(bool(ability.reach) == (target != "self"), "reach is needed unless the target is self")
    _require(bool(ability.radius) == (target == "area"), "radius goes with the target area")
    _require(bool(ability.power) == bool(kinds & POWERED), "power goes with damage, heal or shield")
    _require(ability.skills or not ability.scaling, "scaling needs skills")
    _require(ability.trigger or not ability.threshold, "threshold needs a trigger")
    _require(not ability.trigger or target in ("enemy", "ally", "self"), "target of a REACT is one character")
    _require(ability.trigger or not kinds & {"parry", "cover", "rewind"}, "trigger is needed by its effects")
    _require(target != "tile" or kinds == {"blink"}, "effects on a tile can only be blink")
    _require("damage" in kinds or not kinds & {"leech", "execute", "pierce"}, "effects need damage as well")
    _require(
        ability.trigger or target == "enemy" or "retreat" not in kinds, "effects: retreat needs an enemy"
    )
    for effect in ability.effects:
        kind, lasts = effect.kind, effect.kind in LASTING
        _require(
            target in _NEEDS_TARGET.get(kind, (target,)), f"effects: {kind} cannot have the target {target}"
        )
        _require(bool(effect.turns) == lasts, f"effects: {kind} {'needs' if lasts else 'takes no'} turns")
        measured = lasts or kind in MEASURED
        _require(
            bool(effect.amount) == measured,
            f"effects: {kind} {'needs an' if measured else 'takes no'} amount",
        )


def _check_character(cards: set[str], character: Character) -> None:
    points = VILLAIN_POINTS if character.villain else HERO_POINTS
    _require(sum(character.points.values()) == points, f"points must add up to {points}")
    _require(all(character.suggestions), "suggestions needs a card for every slot")
    suggested = [card for slot in character.suggestions for card in slot]
    for card in suggested:
        _require(card in cards, f"suggestions: there is no ability {card!r}")
        _require(suggested.count(card) == 1, f"suggestions: {card!r} is there twice")
    for build in character.builds:
        _require(
            len(cards.intersection(build.cards)) == SLOTS,
            f"builds: {build.cards} is not four different cards",
        )
    special = character.special
    needs_limit = special.kind in ("luck", "aura", "kindle")
    _require(bool(special.limit) == needs_limit, "special: limit goes with luck, aura and kindle")
    for talent in character.talents:
        try:
            _check_ability(talent)
        except ValueError as error:
            raise ValueError(f"talents: {talent.name}: {error}") from error


def _check_map(drawn: Map) -> None:
    square = len(drawn.rows) == SIZE and all(len(row) == SIZE for row in drawn.rows)
    _require(square, f"rows must be {SIZE} rows of {SIZE} tiles")
    _require(set(drawn.symbols) <= set(HEIGHTS), f"rows may hold only {' '.join(HEIGHTS)}")
    _require(not (problem := flaw(drawn.symbols)), f"rows: {problem}")
