"""Reading the data files, and checking what is in them."""

from collections.abc import Iterable
from functools import partial

from engine.cataclysm.content.grid import BY_NAME, SIZE
from engine.cataclysm.content.maps import flaw
from engine.cataclysm.content.schema import (
    HARMFUL,
    HERO_POINTS,
    HOSTILE,
    LASTING,
    MEASURED,
    MICROS,
    POWERED,
    SKILLS,
    SLOTS,
    VILLAIN_POINTS,
    Ability,
    Character,
    Content,
    Map,
    Wilds,
)
from engine.cataclysm.content.terrain import HEIGHTS, LEVELS
from engine.core.data import ContentError, parse_items, read_text

DISCOUNTS_AT = (6, 18)
RESERVED = (
    *("pick", "start", "auto", "always", "take", "learn", "train", "swap", "pray"),
    *("move", "approach", "climb", "end", "react", "decline", "orders", "points"),
)
_NEEDS_TARGET = {
    **dict.fromkeys(("damage", "push", "pull", "leech", "execute", "pierce", *HARMFUL), HOSTILE),
    **dict.fromkeys(("heal", "shield", "cleanse"), ("ally", "allies", "self")),
    **dict.fromkeys(("bleed", "surge", "focus", "echo", "rewind"), ("self",)),
    **dict.fromkeys(("swap", "cover"), ("ally",)),
    "leap": ("enemy",),
    "blink": ("tile",),
}


def load_content() -> Content:
    return parse_content(
        *(
            read_text("engine.cataclysm.content", f"{name}.toml")
            for name in ("abilities", "characters", "maps")
        )
    )


def parse_content(abilities_text: str, characters_text: str, maps_text: str) -> Content:
    abilities = parse_items(abilities_text, "abilities.toml", "ability", Ability, _check_card)
    check = partial(_check_character, {ability.id for ability in abilities})
    characters = parse_items(characters_text, "characters.toml", "character", Character, check)
    maps = parse_items(maps_text, "maps.toml", "map", Map, _check_map)
    wilds = parse_items(maps_text, "maps.toml", "wilds", Wilds, _check_wilds)[0]
    taken = {*RESERVED, *SKILLS, *MICROS, *BY_NAME}
    _claim_ids(taken, "abilities.toml", abilities)
    _claim_ids(taken, "characters.toml", characters)
    _claim_ids(taken, "characters.toml", [talent for each in characters for talent in each.talents])
    _claim_ids(taken, "maps.toml", maps)
    return Content(tuple(abilities), tuple(characters), tuple(maps), DISCOUNTS_AT, wilds=wilds)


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


def _check_wilds(wilds: Wilds) -> None:
    _require(all(least <= most for least, most in wilds.summits), "summits: the least height comes first")
    _require(any(most == max(LEVELS) for _, most in wilds.summits), "summits must allow a peak")


def _check_map(drawn: Map) -> None:
    square = len(drawn.rows) == SIZE and all(len(row) == SIZE for row in drawn.rows)
    _require(square, f"rows must be {SIZE} rows of {SIZE} tiles")
    _require(set(drawn.symbols) <= set(HEIGHTS), f"rows may hold only {' '.join(HEIGHTS)}")
    _require(not (problem := flaw(drawn.symbols)), f"rows: {problem}")
