"""Lock-In: filling slots, swapping, placing points, and what is recommended (C4 to C9)."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from engine.cataclysm.content.schema import MICROS, SKILLS
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.events import Learned, Trained
from engine.cataclysm.rules.mutable_board import MutableBoard
from engine.cataclysm.rules.state import Battle, Fighter

PARENT: dict[str, int] = {name: index // 3 for index, name in enumerate(MICROS)}
PARENT |= {name: index for index, name in enumerate(SKILLS)}


def open_slots(battle: Battle) -> int:
    return stats.slots_at(battle.mover, battle.level) - len(battle.fighters[battle.mover].loadout)


def new_points(battle: Battle) -> int:
    return stats.points_at(battle.mover, battle.level) - sum(battle.fighters[battle.mover].skills)


def may_swap(battle: Battle) -> bool:
    return stats.swaps_at(battle.mover, battle.level) > battle.so_far.swapped


def room(fighter: Fighter, name: str) -> int:
    """How many more points a proficiency can take. A micro proficiency never holds more than its parent."""
    return stats.CAP - fighter.skills[PARENT[name]]


def trained(settings: Settings, fighter: Fighter, name: str, points: int) -> Fighter:
    """The fighter with more points. HP rises as much as maximum HP does."""
    skills, micros = list(fighter.skills), list(fighter.micros)
    skills[PARENT[name]] += points
    if settings.micro:
        micros[settings.trainable.index(name)] += points
    after = replace(fighter, skills=tuple(skills), micros=tuple(micros))
    if name == "vitality":
        return replace(after, hp=after.hp + stats.max_hp(settings, after) - stats.max_hp(settings, fighter))
    return after


def suggested_cards(settings: Settings, fighter: Fighter) -> list[str]:
    """Cards that suit the character and that it lacks. Those for its next slot come first."""
    slots, filled = settings.characters[fighter.character].suggestions, len(fighter.loadout)
    return [card for slot in slots[filled:] + slots[:filled] for card in slot if card not in fighter.loadout]


def alternatives(board: Board) -> list[str]:
    """With one slot to fill: the cards that suit it as well as the recommended one."""
    me = board.fighters[board.battle.mover]
    if open_slots(board.battle) != 1:
        return []
    suited = board.settings.characters[me.character].suggestions[len(me.loadout)]
    return [card for card in suited if card not in me.loadout][1:]


def recommendation(board: Board) -> tuple[list[str], Mapping[str, int]]:
    """Cards for every open slot, and where to put every new point."""
    settings, seat, level = board.settings, board.battle.mover, board.battle.level
    me = board.fighters[seat]
    return recommended_cards(settings, me, seat, level), recommended_points(settings, me, seat, level)


def recommended_cards(settings: Settings, fighter: Fighter, seat: int, level: int) -> list[str]:
    cards = []
    for _ in range(stats.slots_at(seat, level) - len(fighter.loadout)):
        cards.append(suggested_cards(settings, fighter)[0])
        fighter = replace(fighter, loadout=(*fighter.loadout, cards[-1]))
    return cards


def recommended_points(settings: Settings, fighter: Fighter, seat: int, level: int) -> Mapping[str, int]:
    count = stats.points_at(seat, level) - sum(fighter.skills)
    return _growth(settings.characters[fighter.character].growth, settings.micro, fighter.skills, seat, count)


@lru_cache(maxsize=1024)
def _growth(
    growth: tuple[str, ...], by_micro: bool, held: tuple[int, ...], seat: int, count: int
) -> Mapping[str, int]:
    """It takes no `Settings`, or the cache would keep hundreds of packs in memory."""
    skills, points = list(held), dict[str, int]()
    for _ in range(count):
        turn = (sum(skills) - stats.points_at(seat, 0)) % len(growth)
        for micro in growth[turn:] + growth + MICROS:
            if skills[PARENT[micro]] < stats.CAP:
                break
        skills[PARENT[micro]] += 1
        name = micro if by_micro else SKILLS[PARENT[micro]]
        points[name] = points.get(name, 0) + 1
    return points


def learn(board: MutableBoard, card: str) -> None:
    seat = board.battle.mover
    board.change(seat, loadout=(*board.fighters[seat].loadout, card))
    board.act.report(Learned(board.who(seat), card))


def swap(board: MutableBoard, old: str, new: str) -> None:
    seat = board.battle.mover
    board.change(seat, loadout=tuple(new if card == old else card for card in board.fighters[seat].loadout))
    board.so_far = replace(board.so_far, swapped=True)
    board.act.report(Learned(board.who(seat), new, old))


def train(board: MutableBoard, points: Mapping[str, int]) -> None:
    seat = board.battle.mover
    before = board.fighters[seat].hp
    for name, count in points.items():
        board.fighters[seat] = trained(board.settings, board.fighters[seat], name, count)
    hp = board.fighters[seat].hp
    board.act.report(Trained(board.who(seat), tuple(points.items()), hp - before, hp))


def quickest_way_on(battle: Battle) -> str:
    """The verb that finishes Lock-In from here."""
    return "auto" if open_slots(battle) or new_points(battle) else "pray"
