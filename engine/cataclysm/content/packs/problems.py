"""What can be wrong with content that has the right types, in a designer's words."""

from collections.abc import Iterable, Iterator

from engine.cataclysm.content.grid import NAMES, SIZE
from engine.cataclysm.content.maps import LONGEST_WALK, flaws
from engine.cataclysm.content.schema import (
    HARMFUL,
    HERO_POINTS,
    HOSTILE,
    LASTING,
    MEASURED,
    POWERED,
    SLOTS,
    VILLAIN_POINTS,
    Ability,
    Character,
    Content,
    Effect,
    Map,
)
from engine.cataclysm.content.spelling import other_meaning
from engine.cataclysm.content.terrain import HEIGHTS
from engine.core.packs.names import key_of
from engine.core.packs.namesakes import Named
from engine.core.packs.problems import Path, Problem, unknown
from engine.core.words import counted, did_you_mean, listed, quoted

TARGETS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("damage", "push", "pull", "leech", "execute", "pierce", *HARMFUL), HOSTILE),
    **dict.fromkeys(("heal", "shield", "cleanse", *(LASTING - HARMFUL)), ("self", "ally", "allies")),
    **dict.fromkeys(("bleed", "surge", "focus", "echo", "rewind"), ("self",)),
    **dict.fromkeys(("swap", "cover"), ("ally",)),
    "parry": ("self", "ally"),
    "retreat": ("enemy", "self", "ally"),
    "leap": ("enemy",),
    "blink": ("tile",),
}
"""Those that each effect can have."""
REACT_ONLY = frozenset({"parry", "cover", "rewind"})
OWN_TURN_ONLY = frozenset({"bleed", "surge", "focus", "echo", "blink"})
NEED_DAMAGE = frozenset({"leech", "execute", "pierce"})
SMALL = frozenset({"push", "pull", "retreat", "slow", "sap", "inspire", "surge", "luck", "stride"})
"""The effects and Specials that count tiles or Will."""
MOST_SMALL = 10
LIMITS = {
    "luck": ("the highest Pray roll that gains Will", 18),
    "aura": ("its Reach", 10),
    "kindle": ("the turns that its Burn lasts", 5),
}
"""For the Specials that have a limit: what it is, and the greatest."""
FOR_ALLIES = frozenset({"bulwark", "aura", "flank"})

_FEWEST_CARDS = SLOTS + 1
_MOST_TILES = 20
_FLAWS = {
    "sunk start": "A side starts on each of a1, a2, b1 and o15, so none can be a chasm (C15)",
    "cut off": "Every tile must be reachable (C23), and chasms cut these off from the rest",
    "sheer": "Every tile needs one beside it, not diagonally, within one level (C23). These have none",
    "remote": f"A walk from a1 may cost at most {LONGEST_WALK} Will, and these are farther",
}


def find(content: Content) -> Iterator[Problem]:
    talents = {talent.id for each in content.characters for talent in each.talents}
    for card in content.abilities:
        yield from _ability(("ability", card.id), card)
        if not card.skills and card.id not in talents:
            yield Problem(("ability", card.id), 'A card needs skills, such as skills = ["force"].')
    for character in content.characters:
        yield from _character(("character", character.id), character, content)
    for drawn in content.maps:
        yield from _map(("map", drawn.id), drawn)
    yield from _names(content)
    yield from _too_few(content)


def _too_few(content: Content) -> Iterator[Problem]:
    villains = sum(each.villain for each in content.characters)
    if (heroes := len(content.characters) - villains) < 3:
        yield Problem((), f"A match needs 3 Heroes, and this leaves {heroes}. Keep or add more.")
    if not villains:
        yield Problem((), "A match needs a Villain, and this leaves none. Keep or add one.")
    if (cards := len(content.abilities)) < _FEWEST_CARDS:
        needed = f"The Library needs {_FEWEST_CARDS} cards, to fill {SLOTS} slots and swap one"
        yield Problem((), f"{needed}, and this leaves {cards}. Keep or add more.")


def named(content: Content) -> Iterator[Named]:
    """All that a typed action can name."""
    below = "[[character.talents]], below that character's [[character]]"
    for each in content.characters:
        path = ("character", each.id)
        yield Named(path, each.id, each.name, "a character", "[[character]]")
        for place, talent in enumerate(each.talents):
            yield Named((*path, "talents", place), talent.id, talent.name, f"{each.name}'s Talent", below)
    for card in content.abilities:
        yield Named(("ability", card.id), card.id, card.name, "a card", "[[ability]]")


def _names(content: Content) -> Iterator[Problem]:
    for each in named(content):
        if not key_of(each.name):
            yield Problem((*each.path, "name"), "A name needs a letter.")
        elif meaning := other_meaning(each.name) or other_meaning(each.id):
            cause = f"{quoted(each.name)} would be read as {meaning} when players type it."
            yield Problem((*each.path, "name"), f"{cause} Choose another name.")


def _ability(path: Path, ability: Ability) -> Iterator[Problem]:
    target, kinds = ability.target, [effect.kind for effect in ability.effects]
    powered = [kind for kind in kinds if kind in POWERED]
    faults = (
        ("reach", target != "self" and not ability.reach, "It needs a reach, from 1 to 10."),
        ("reach", target == "self" and ability.reach, "An ability used on oneself has no reach."),
        ("radius", target == "area" and not ability.radius, "An area needs a radius of 1 or 2."),
        ("radius", target != "area" and ability.radius, 'Only target = "area" has a radius.'),
        ("power", powered and not ability.power, f"It needs a power, as the size of its {listed(powered)}."),
        ("power", ability.power and not powered, "Power does nothing without damage, heal or shield."),
        ("scaling", ability.scaling and not powered, "Scaling does nothing without damage, heal or shield."),
        ("scaling", ability.scaling and not ability.skills, "It needs skills to scale with."),
        ("skills", len(set(ability.skills)) < len(ability.skills), "A proficiency is named twice."),
        ("threshold", ability.threshold and not ability.trigger, "Only a REACT has one. Give it a trigger."),
        (
            "target",
            ability.trigger and target not in ("enemy", "ally", "self"),
            "A REACT's target is enemy (the attacker), ally (the one attacked) or self.",
        ),
    )
    yield from (Problem((*path, field), cause) for field, is_so, cause in faults if is_so)
    for place, effect in enumerate(ability.effects):
        for cause in (_misfit(ability, effect, kinds[:place]), _mismeasured(effect)):
            if cause:
                yield Problem((*path, "effects", place), cause)


def _misfit(ability: Ability, effect: Effect, earlier: Iterable[str]) -> str:
    """Why an effect cannot be part of this ability, or ""."""
    kind, name = effect.kind, effect.kind.title()
    if kind in earlier:
        return f"{name} is there twice. Make the two one."
    if ability.target not in TARGETS[kind]:
        return f"{name} needs the target {listed(TARGETS[kind], 'or')}, and the target is {ability.target}."
    if kind in REACT_ONLY and not ability.trigger:
        return f'{name} answers an attack, so it needs a trigger, such as trigger = "self".'
    if kind in OWN_TURN_ONLY and ability.trigger:
        return f"{name} works only in its user's own turn, so a REACT cannot have it."
    if kind in ("swap", "cover") and ability.trigger not in ("", "ally"):
        return f'{name} is for another character, so it needs trigger = "ally".'
    if kind == "parry" and ability.target == "self" and ability.trigger != "self":
        return 'Parry on oneself cannot help an ally. Write trigger = "self", or target = "ally".'
    if kind == "retreat" and not ability.trigger and ability.target != "enemy":
        return "Retreat needs someone to fall back from: the target enemy, or a trigger."
    if kind in NEED_DAMAGE and not ability.effect("damage"):
        return f"{name} needs damage among the effects."
    return "Leech must come after the damage." if kind == "leech" and "damage" not in earlier else ""


def _mismeasured(effect: Effect) -> str:
    kind, name = effect.kind, effect.kind.title()
    if kind in LASTING or kind in MEASURED:
        if not effect.amount:
            return f'{name} needs an amount, such as "{kind} 2".'
    elif effect.amount:
        return f"{name} takes no amount" + (": its size is the ability's power." if kind in POWERED else ".")
    if kind in SMALL and effect.amount > MOST_SMALL:
        return f"{name} is at most {MOST_SMALL}, not {effect.amount}."
    if bool(effect.turns) != (kind in LASTING):
        return f"{name} happens at once, so it takes no turns." if effect.turns else f"{name} needs turns."
    return ""


def _character(path: Path, character: Character, content: Content) -> Iterator[Problem]:
    side, points = ("A Villain", VILLAIN_POINTS) if character.villain else ("A Hero", HERO_POINTS)
    if (given := sum(character.points.values())) != points:
        yield Problem(
            (*path, "points"), f"{side} starts with {points} points (C4), and these come to {given}."
        )
    if not character.growth:
        yield Problem(path, "It needs growth.")
    if character.villain and character.colour:
        yield Problem((*path, "colour"), "A Villain's token is always red.")
    yield from _special((*path, "special"), character)
    yield from _talents((*path, "talents"), character)
    yield from _advice(path, character, content)


def _special(path: Path, character: Character) -> Iterator[Problem]:
    special, name = character.special, character.special.kind.title()
    meaning, most = LIMITS.get(special.kind, ("", 0))
    if meaning and not 1 <= special.limit <= most:
        yield Problem((*path, "limit"), f"{name} needs a limit from 1 to {most}: {meaning}.")
    if special.limit and not meaning:
        yield Problem((*path, "limit"), f"Only {listed(LIMITS)} have a limit.")
    if special.kind in SMALL and special.amount > MOST_SMALL:
        yield Problem((*path, "amount"), f"{name} is at most {MOST_SMALL}, not {special.amount}.")
    if character.villain and special.kind in FOR_ALLIES:
        yield Problem((*path, "kind"), f"{name} needs allies, and a Villain has none.")


def _talents(path: Path, character: Character) -> Iterator[Problem]:
    names = [each.name for each in character.talents]
    if len(names) != 2:
        cause = f"A character has two Talents (C2), and this one would have {listed(names) or 'none'}."
        if names[2:]:
            cause += did_you_mean(names[0], names[1:]) or " To replace one, write both that it will have."
        yield Problem(path, cause)
    for place, talent in enumerate(character.talents):
        yield from _ability((*path, place), talent)
        if character.villain and talent.needs_ally:
            yield Problem((*path, place), f"{talent.name} needs an ally, and a Villain has none.")


def _advice(path: Path, character: Character, content: Content) -> Iterator[Problem]:
    cards = {card.id: card.name for card in content.abilities}
    suggested = [card for slot in character.suggestions for card in slot]
    lists = [((*path, "suggestions"), suggested)]
    lists += [((*path, "builds", place), list(each.cards)) for place, each in enumerate(character.builds)]
    for where, named in lists:
        for card in dict.fromkeys(named):
            if card not in cards:
                yield Problem(where, unknown(card, "card", cards.values()))
            elif named.count(card) > 1:
                yield Problem(where, f"{cards[card]} is there twice.")
    if len(cards) >= _FEWEST_CARDS and sum(map(bool, character.suggestions)) < SLOTS:
        yield Problem((*path, "suggestions"), "It needs a card for every slot.")


def _map(path: Path, drawn: Map) -> Iterator[Problem]:
    if {key_of(drawn.id), key_of(drawn.name)} & {"random", "rolled", "generated", "newlygenerated"}:
        cause = f"{quoted(drawn.name)} already has a meaning in the choice of map. Choose another name."
        yield Problem((*path, "name"), cause)
    causes = list(_misdrawn(drawn.rows))
    if not causes:
        causes = [f"{_FLAWS[flaw.kind]}: {_tiles(flaw.tiles)}." for flaw in flaws(drawn.symbols)]
    yield from (Problem((*path, "rows"), cause) for cause in causes)


def _misdrawn(rows: tuple[str, ...]) -> Iterator[str]:
    if len(rows) != SIZE:
        yield f"A map has {SIZE} rows, and this drawing has {len(rows)}."
    if uneven := [f"row {number} has {len(row)}" for number, row in enumerate(rows, 1) if len(row) != SIZE]:
        yield f"A row has {SIZE} tiles. From the top of the drawing, {_some(uneven)}."
    strange = [
        f"{quoted(symbol)} in row {number}, column {column}"
        for number, row in enumerate(rows, 1)
        for column, symbol in enumerate(row, 1)
        if symbol not in HEIGHTS
    ]
    if strange:
        yield f"A tile is . (ground), 1 (hill), 2 (mountain), 3 (peak) or # (chasm), not {_some(strange)}."


def _tiles(tiles: list[int]) -> str:
    """In the order that the drawing is read."""
    places = sorted((SIZE - tile // SIZE, tile % SIZE + 1, NAMES[tile]) for tile in tiles)
    told = [f"{name} (row {row}, column {column})" for row, column, name in places]
    return _some([told[0].replace(")", " from the drawing's top left)"), *told[1:]])


def _some(places: list[str]) -> str:
    more = [counted(len(places) - _MOST_TILES, "other")] if places[_MOST_TILES:] else []
    return listed([*places[:_MOST_TILES], *more])
