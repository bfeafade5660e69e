"""What Inspect shows: a character's whole sheet, or one of its abilities with its present numbers."""

from engine.cataclysm.content.grid import NAMES, NOWHERE
from engine.cataclysm.content.schema import MICROS, SKILLS, Ability
from engine.cataclysm.content.spelling import SEPARATOR
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger import estimate
from engine.cataclysm.rules.reactions import standing_order
from engine.cataclysm.rules.state import ENEMIES, VILLAIN, Table
from engine.cataclysm.text.card_text import (
    ability_facts,
    ability_text,
    brief,
    condition_meaning,
    condition_text,
    rewind_text,
    special_text,
)
from engine.cataclysm.text.describe import summary
from engine.cataclysm.tree.reacting import order_text
from engine.core.contract import Subject


def subjects(board: Board) -> list[Subject]:
    seats = [seat for seat in (VILLAIN, *board.battle.order[:-1]) if board.fighters[seat].character]
    found = [
        Subject(board.fighters[seat].character, board.name(seat), summary(board, seat).rstrip("."))
        for seat in seats
    ]
    for seat in seats:
        fighter = board.fighters[seat]
        for ability in board.settings.kit(fighter) if fighter.hp else ():
            key, label = f"{fighter.character}{SEPARATOR}{ability.id}", f"{board.name(seat)}'s {ability.name}"
            found.append(Subject(key, label, _present(board, seat, ability), "Cards and Talents"))
    return found


def find(board: Board, key: str) -> tuple[int | None, Ability | None]:
    """The seat that a subject's key names, and the ability if it names one that the seat still has."""
    character, _, card = key.partition(SEPARATOR)
    for seat, fighter in enumerate(board.fighters):
        if character and fighter.character == character:
            return seat, next((each for each in board.settings.kit(fighter) if each.id == card), None)
    return None, None


def inspect(board: Board, table: Table, key: str) -> list[str]:
    seat, ability = find(board, key)
    if seat is None:
        return []
    if ability is None:
        return _sheet(board, table, seat)
    lines = [f"{ability.name}: {ability_facts(ability)}", ability_text(ability)]
    lines.append(f"In {board.name(seat)}'s hands: {_present(board, seat, ability)}.")
    if ability.effect("damage") and board.occupied[seat] != NOWHERE:
        hits = (
            f"{board.name(each)} {board.forecast(seat, ability, each)}"
            for each in board.standing(ENEMIES[seat])
        )
        lines.append(f"Damage from here, after defences: {', '.join(hits) or 'nobody is left to hit'}.")
    return lines


def _present(board: Board, seat: int, ability: Ability) -> str:
    fighter = board.fighters[seat]
    used = ", used" if ability.id in fighter.used else ""
    cost = stats.cost(board.settings, fighter, ability)
    return f"{brief(board.settings, fighter, ability)} ({cost} Will{used})"


def _sheet(board: Board, table: Table, seat: int) -> list[str]:
    settings, me = board.settings, board.fighters[seat]
    character, steps = settings.characters[me.character], stats.free_steps(settings, me)
    points = zip((*SKILLS, *MICROS), (*me.skills, *me.micros), strict=True)
    move = f" A move costs {abs(steps)} {'less' if steps > 0 else 'more'}." if steps else ""
    placed = ", ".join(f"{name.title()} {count}" for name, count in points if count)
    lines = [
        summary(board, seat),
        f"Level {board.battle.level}: {placed}.",
        f"Prays {stats.pray_dice(seat)}d6 and recovers {stats.recovery(settings, me)} a turn. "
        f"Criticals: {stats.critical_chance(me)}%, for +{stats.critical_percent(me)}%.{move}",
        f"{character.special.name} (Special): {special_text(character.special)}",
    ]
    for ability in settings.kit(me):
        lines.append(f"{ability.name}: {_present(board, seat, ability)}.")
        if ability.trigger and seat == table.seat:
            lines[-1] += f" Your order: {order_text(standing_order(table.secrets, ability))}."
    lines += [
        f"{condition_text(each)}: {condition_meaning(each.kind, each.amount)}." for each in me.conditions
    ]
    if me.tile != NOWHERE and board.battle.phase != "over":
        if rewind := settings.rewind(me):
            lines.append(rewind_text(rewind, me))
        lines.append(_outlook(board, seat))
    return lines


def _outlook(board: Board, seat: int) -> str:
    hits = [
        f"about {found.damage} to {board.name(victim)} on {NAMES[board.occupied[victim]]}"
        for victim in board.standing(ENEMIES[seat])
        if (found := estimate.threat_at(board, seat, victim, board.occupied[victim]))
    ]
    return f"Next turn, on an ordinary roll (an estimate): {' or '.join(hits) or 'no enemy is in reach'}."
