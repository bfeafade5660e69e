"""The position in words."""

from itertools import groupby

from engine.cataclysm.content.grid import COLUMNS, NAMES, NOWHERE, SIZE
from engine.cataclysm.content.schema import MICROS, SKILLS
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.content.terrain import GROUND_NAMES
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.reactions import standing_order
from engine.cataclysm.rules.state import STORM_ROTATION, VILLAIN, Fighter, Table
from engine.cataclysm.text.card_text import condition_text, rewind_text
from engine.cataclysm.tree.reacting import order_text, threat
from engine.core.contract import player
from engine.core.words import listed


def describe(settings: Settings, table: Table) -> str:
    battle = table.battle
    board = Board(settings, battle)
    lines = [headline(board)]
    if battle.pending:
        lines.append(threat(board, battle.pending))
    for seat in battle.order:
        lines.append(f"{player(seat)}: {summary(board, seat)}")
        if battle.fighters[seat].hp:
            lines.append(f"  {_build(settings, battle.fighters[seat])}")
    if table.seat is not None and (me := battle.fighters[table.seat]).hp:
        lines += [
            f"Your order for {ability.name}: {order_text(standing_order(table.secrets, ability))}."
            for ability in settings.kit(me)
            if ability.trigger
        ]
    if percent := settings.height_percent:
        lines.append(
            f"A hit deals ±{percent}% for each level above or below its target, up to {stats.MOST_LEVELS}."
        )
    return "\n".join([*lines, *_terrain(board)])


def headline(board: Board) -> str:
    battle = board.battle
    if battle.phase == "pick":
        return f"{battle.map_name}. Characters are being picked."
    text = f"{battle.map_name}, rotation {battle.rotation}, level {battle.level}."
    if battle.phase == "over":
        return text
    if battle.phase == "open":
        text += f" {listed(map(board.name, battle.to_play), 'or')} may go next."
    else:
        text += f" {board.name(battle.mover)}'s turn: {battle.phase.title()}."
    return f"{text} {storm_text(board)}." if board.settings.storm else text


def storm_text(board: Board) -> str:
    strength = stats.storm_strength(board.settings, board.battle.rotation)
    if not strength:
        return f"The storm comes in rotation {STORM_ROTATION}"
    return f"The storm will take {strength}{'% of maximum' if board.settings.storm_takes_share else ''} HP"


def summary(board: Board, seat: int) -> str:
    fighter = board.fighters[seat]
    if not fighter.character:
        return f"{'the Villain' if seat == VILLAIN else 'a Hero'}, not yet picked."
    if not fighter.hp:
        return f"{board.name(seat)}, defeated."
    facts = [
        board.name(seat),
        f"{fighter.hp}/{stats.max_hp(board.settings, fighter)} HP",
        f"{fighter.will} Will",
    ]
    if board.battle.phase != "pick":
        facts[0] += f" on {NAMES[fighter.tile]} ({GROUND_NAMES[board.terrain.heights[fighter.tile]]})"
    if fighter.shield:
        facts.append(f"shield {fighter.shield}")
    return ", ".join([*facts, *map(condition_text, fighter.conditions)]) + "."


def _build(settings: Settings, fighter: Fighter) -> str:
    points = zip((*SKILLS, *MICROS), (*fighter.skills, *fighter.micros), strict=True)
    skills = ", ".join(f"{name.title()} {count}" for name, count in points if count)
    kit = ", ".join(
        each.name + (" (used)" if each.id in fighter.used else "") for each in settings.kit(fighter)
    )
    text = f"HP+ {stats.recovery(settings, fighter)}, {skills}. Can use: {kit}."
    rewind = settings.rewind(fighter)
    return f"{text} {rewind_text(rewind, fighter)}" if rewind and fighter.anchor != NOWHERE else text


def _terrain(board: Board) -> list[str]:
    """Every tile that is not ground, with runs along a row joined."""
    runs: dict[int, list[str]] = {height: [] for height in GROUND_NAMES if height}
    for row in range(SIZE):
        heights = board.terrain.heights[row * SIZE : (row + 1) * SIZE]
        for height, run in groupby(range(SIZE), heights.__getitem__):
            first, *rest = (f"{COLUMNS[column]}{row + 1}" for column in run)
            if height:
                runs[height].append(f"{first}–{rest[-1]}" if rest else first)
    return [
        f"{GROUND_NAMES[height].title()}s: {', '.join(tiles)}." for height, tiles in runs.items() if tiles
    ]
