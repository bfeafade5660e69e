"""Filling in what a pack leaves unsaid, and mending what it breaks by leaving cards out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import cycle, islice
from math import sqrt
from typing import get_args

from msgspec.structs import replace

from engine.cataclysm.content.schema import (
    HERO_POINTS,
    LASTING,
    SKILLS,
    SLOTS,
    VILLAIN_POINTS,
    Ability,
    Character,
    Content,
    Micro,
    Skill,
    Tint,
)
from engine.core.packs.names import key_of

_FIRST_POINTS: dict[Skill, tuple[Micro, ...]] = {
    "force": ("vitality", "stamina", "vitality", "agility", "vitality", "mastery"),
    "clarity": ("accuracy", "critical", "accuracy", "vitality", "accuracy", "agility"),
    "arcana": ("willpower", "intelligence", "willpower", "vitality"),
}
_GROWN = 2.5
"""About what a character's first points have been multiplied by, at the height of a match."""


def settle(content: Content, standard: Content) -> Content:
    cards = tuple(map(_lasting, content.abilities))
    # A card that was left out has no id here, and a name that is nobody's has no entry.
    ids: dict[str, str | None] = {
        key_of(word): None for each in standard.abilities for word in (each.name, each.id)
    }
    kept = {each.id for each in cards}
    ids |= {key_of(each.name): each.id for each in standard.abilities if each.id in kept}
    ids |= {key_of(word): each.id for each in cards for word in (each.name, each.id)}
    places = {talent.id: place for each in standard.characters for place, talent in enumerate(each.talents)}
    characters = [_character(each, cards, ids, places) for each in content.characters]
    return replace(content, abilities=cards, characters=_coloured(characters))


def _lasting(ability: Ability) -> Ability:
    effects = (
        replace(each, turns=each.turns or 1) if each.kind in LASTING else each for each in ability.effects
    )
    return replace(ability, effects=tuple(effects))


def _character(
    given: Character, cards: tuple[Ability, ...], ids: Mapping[str, str | None], places: Mapping[str, int]
) -> Character:
    def known(names: Iterable[str]) -> list[str]:
        return [card for name in names if (card := ids.get(key_of(name), name)) is not None]

    talents = tuple(map(_lasting, given.talents))
    if [places.get(each.id) for each in talents] == [1, 0]:
        talents = talents[::-1]
    slots: list[list[str]] = []
    for names in (*given.suggestions, *[()] * (SLOTS - len(given.suggestions))):
        slots.append(
            [card for card in dict.fromkeys(known(names)) if all(card not in slot for slot in slots)]
        )
    suggested = [card for card in cards if any(card.id in slot for slot in slots)]
    points = given.points or _first_points(given, [*talents, *suggested])
    placed = replace(given, points=points)
    leading = sorted(points, key=points.__getitem__, reverse=True)
    builds = (replace(each, cards=tuple(known(each.cards))) for each in given.builds)
    return replace(
        placed,
        talents=talents,
        growth=given.growth or (*leading[:2], leading[0], *leading[2:3]),
        suggestions=_filled(slots, _by_suitability(cards, placed), not given.suggestions),
        builds=tuple(each for each in builds if len(each.cards) == SLOTS),
        style=given.style or f"Fights with {' and '.join(each.name for each in talents[:2])}",
    )


def _first_points(character: Character, abilities: list[Ability]) -> dict[Micro, int]:
    uses = Counter(skill for each in abilities for skill in each.skills)
    skill = max(SKILLS, key=uses.__getitem__)
    return dict(
        Counter(islice(cycle(_FIRST_POINTS[skill]), VILLAIN_POINTS if character.villain else HERO_POINTS))
    )


def _by_suitability(cards: Iterable[Ability], character: Character) -> list[Ability]:
    """Attacks first, by what they deal for their cost and how easily they are brought to bear."""

    def suitability(card: Ability) -> tuple[bool, bool, float]:
        held = sum(map(character.skill_points, card.skills))
        size = card.power + _GROWN * held * card.scaling / 100 + held / 2
        is_usable = not (character.villain and card.needs_ally)
        is_attack = bool(card.effect("damage")) and not card.trigger
        return is_usable, is_attack, size * min(1.0, 0.55 + 0.07 * card.reach) / sqrt(card.cost + 1)

    return sorted(cards, key=suitability, reverse=True)


def _filled(slots: list[list[str]], ranked: list[Ability], with_choice: bool) -> tuple[tuple[str, ...], ...]:
    """A card for each empty slot, a REACT for the last, and `with_choice` a second for each."""
    spare = [card for card in ranked if all(card.id not in slot for slot in slots)]
    for place in [place for place, slot in enumerate(slots) if not slot] * (2 if with_choice else 1):
        if spare:
            card = next((each for each in spare if each.trigger and place == SLOTS - 1), spare[0])
            spare.remove(card)
            slots[place].append(card.id)
        elif not slots[place] and len(fullest := max(slots, key=len)) > 1:
            slots[place].append(fullest.pop())
    return tuple(map(tuple, slots))


def _coloured(characters: list[Character]) -> tuple[Character, ...]:
    """A Hero without a colour takes the one that is least used, above all among those with its emblem."""
    for place, each in enumerate(characters):
        emblem, colour = each.looks
        if not each.villain and not colour:
            used = Counter[Tint]()
            for other_emblem, other_colour in (other.looks for other in characters if not other.villain):
                used[other_colour] += len(characters) if other_emblem == emblem else 1
            characters[place] = replace(each, colour=min(get_args(Tint)[1:], key=used.__getitem__))
    return tuple(characters)
