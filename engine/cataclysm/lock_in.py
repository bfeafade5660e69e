"""Lock-In: filling slots, swapping, placing points, and what is recommended (C4 to C9)."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from engine.cataclysm import stats, turns
from engine.cataclysm.book import Book
from engine.cataclysm.content import MICROS, SKILLS
from engine.cataclysm.field import Field
from engine.cataclysm.fight import Fight
from engine.cataclysm.state import VILLAIN, Battle, Fighter

PARENT: dict[str, int] = {name: index // 3 for index, name in enumerate(MICROS)}
PARENT |= {name: index for index, name in enumerate(SKILLS)}


def open_slots(battle: Battle) -> int:
    return stats.slots_at(battle.mover, battle.level) - len(battle.fighters[battle.mover].loadout)


def new_points(battle: Battle) -> int:
    return stats.points_at(battle.mover, battle.level) - sum(battle.fighters[battle.mover].skills)


def may_swap(battle: Battle) -> bool:
    return battle.mover != VILLAIN and battle.level in stats.SWAP_LEVELS and not battle.so_far.swapped


def room(fighter: Fighter, name: str) -> int:
    """How many more points a proficiency can take. A micro proficiency never holds more than its parent."""
    return stats.CAP - fighter.skills[PARENT[name]]


def trained(book: Book, fighter: Fighter, name: str, points: int) -> Fighter:
    """The fighter with more points. HP rises as much as maximum HP does."""
    skills, micros = list(fighter.skills), list(fighter.micros)
    skills[PARENT[name]] += points
    if book.micro:
        micros[book.trainable.index(name)] += points
    after = replace(fighter, skills=tuple(skills), micros=tuple(micros))
    if name == "vitality":
        return replace(after, hp=after.hp + stats.max_hp(book, after) - stats.max_hp(book, fighter))
    return after


def suggested_cards(book: Book, fighter: Fighter) -> list[str]:
    """Cards that suit the character and that it lacks. Those for its next slot come first."""
    slots, filled = book.characters[fighter.character].suggestions, len(fighter.loadout)
    return [card for slot in slots[filled:] + slots[:filled] for card in slot if card not in fighter.loadout]


def recommendation(field: Field) -> tuple[list[str], Mapping[str, int]]:
    """Cards for every open slot, and where to put every new point."""
    battle = field.battle
    me, cards = field.fighters[battle.mover], []
    for _ in range(open_slots(battle)):
        cards.append(suggested_cards(field.book, me)[0])
        me = replace(me, loadout=(*me.loadout, cards[-1]))
    return cards, _growth(field.book, me.character, me.skills, battle.mover, new_points(battle))


@lru_cache(maxsize=1024)
def _growth(book: Book, character: str, held: tuple[int, ...], seat: int, count: int) -> Mapping[str, int]:
    growth, skills, points = book.characters[character].growth, list(held), dict[str, int]()
    for _ in range(count):
        turn = (sum(skills) - stats.points_at(seat, 0)) % len(growth)
        for micro in growth[turn:] + growth + MICROS:
            if skills[PARENT[micro]] < stats.CAP:
                break
        skills[PARENT[micro]] += 1
        name = micro if book.micro else SKILLS[PARENT[micro]]
        points[name] = points.get(name, 0) + 1
    return points


def learn(fight: Fight, card: str) -> None:
    seat = fight.battle.mover
    fight.change(seat, loadout=(*fight.fighters[seat].loadout, card))
    fight.act.say(f"{fight.name(seat)} locks in {fight.book.cards[card].name}.")


def swap(fight: Fight, old: str, new: str) -> None:
    seat, cards = fight.battle.mover, fight.book.cards
    fight.change(seat, loadout=tuple(new if card == old else card for card in fight.fighters[seat].loadout))
    fight.so_far = replace(fight.so_far, swapped=True)
    fight.act.say(f"{fight.name(seat)} swaps {cards[old].name} for {cards[new].name}.")


def train(fight: Fight, points: Mapping[str, int]) -> None:
    seat = fight.battle.mover
    for name, count in points.items():
        fight.fighters[seat] = trained(fight.book, fight.fighters[seat], name, count)
    fight.act.say(f"{fight.name(seat)} trains {points_text(points)}.")


def points_text(points: Mapping[str, int]) -> str:
    return ", ".join([f"{name.title()} +{count}" for name, count in points.items()])


def quickest_way_on(battle: Battle) -> str:
    """The verb that finishes Lock-In from here."""
    return "auto" if open_slots(battle) or new_points(battle) else "pray"


def follow_recommendation(fight: Fight) -> None:
    cards, points = recommendation(fight)
    for card in cards:
        learn(fight, card)
    if points:
        train(fight, points)
    turns.pray(fight)
