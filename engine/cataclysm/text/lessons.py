"""What a guided first match explains, and when."""

from dataclasses import replace

from engine.cataclysm.rules import lock_in, stats
from engine.cataclysm.rules.approach import approaches
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.estimate import damage_by_tile
from engine.cataclysm.rules.state import ENEMIES, STORM_ROTATION, Table
from engine.core.contract import Words
from engine.core.course import Course
from engine.core.game import Lesson

COURSE = Course(
    Lesson(
        "goal",
        "Three Heroes fight one mighty Villain, and the side left standing wins. Pick a character.",
        "The goal",
        ("pick",),
    ),
    Lesson(
        "open",
        "The Heroes play in whichever order they turn up. "
        "Once you start, the others wait until you end your turn.",
        "Free order",
        ("start",),
    ),
    Lesson(
        "lock-in",
        "A turn opens with Lock-In, where you choose cards. "
        "The blue button takes a sound one, and Prays for Will to spend.",
        "Lock-In and Pray",
        ("auto", "take", "always", "pray"),
    ),
    Lesson(
        "will",
        "Will pays for one move and for each ability once. "
        "The enemy is far away, so Move, and then End turn.",
        "Will",
        ("move",),
    ),
    Lesson(
        "move",
        "A step costs 1 Will, plus 1 for each level up or down. "
        "Lighter tiles are higher. A button's number is its cost.",
        "Moving",
        ("move",),
    ),
    Lesson(
        "danger",
        "A red number is about what you would take on that tile next turn. "
        "You can strike first, and move away afterwards.",
        "Danger",
    ),
    Lesson(
        "approach",
        "A button such as “To e5, …” walks to the cheapest tile in reach of the enemy, and attacks. "
        "It uses up this turn's move.",
        "Moving into reach",
        ("approach",),
    ),
    Lesson(
        "height",
        "Each level above your target adds {percent}% damage, and each below takes as much. "
        "“Up e5, …” climbs and attacks.",
        "High ground",
        ("climb",),
    ),
    Lesson(
        "perch",
        "An enemy above you hits harder. Push or pull it down, climb higher, or stay out of its sight.",
        "Answering a perch",
    ),
    Lesson(
        "reach",
        "Reach is columns apart + rows apart, plus each level that the target is above you. "
        "Downhill costs nothing extra.",
        "Reach",
    ),
    Lesson(
        "sight",
        "You affect only what you see. Higher ground and characters block the line, both ways.",
        "Sight",
    ),
    Lesson(
        "attack",
        "An attack's button shows its cost in Will, and then its damage. "
        "It hits unless a reaction spoils it.",
        "Attacking",
    ),
    Lesson(
        "points",
        "Each rotation brings a level, and points to place. "
        "Points in Force, Clarity or Arcana strengthen cards of that kind.",
        "New points",
        ("auto", "always", "train"),
    ),
    Lesson(
        "swap",
        "At this level you may also swap one card for another. The swap lapses once you Pray.",
        "Slots and swaps",
        ("auto", "pray", "swap", "learn", "take"),
    ),
    Lesson(
        "reserve",
        "Will that you leave unspent pays for your REACT on an enemy's turn. "
        "Orders, under More, says when it fires.",
        "Keeping Will for a REACT",
    ),
    Lesson(
        "react",
        "The attack waits on you. If you end up out of its reach or sight it misses, "
        "and its Will is spent all the same.",
        "Reacting",
        ("react", "decline"),
    ),
    Lesson(
        "effects",
        "A lasting effect shows under its bearer's health, and counts down as the bearer's turns end.",
        "Lasting effects",
    ),
    Lesson(
        "hurt",
        "You are at half HP or less, and recover a little each turn. "
        "A turn out of sight can be worth more than an attack.",
        "Badly hurt",
    ),
    Lesson(
        "storm",
        "From rotation {storm}, each rotation ends by taking HP from everyone, more each time. "
        "Nothing prevents it.",
        "The storm",
    ),
)


def lessons(board: Board, table: Table, words: Words) -> list[Lesson]:
    if table.seat is None:
        return []
    due = COURSE.due(
        _due(board, table, table.seat, words), percent=board.settings.height_percent, storm=STORM_ROTATION
    )
    return [
        replace(each, verbs=_attacks(board, table.seat)) if each.key == "attack" else each for each in due
    ]


def _attacks(board: Board, seat: int) -> tuple[str, ...]:
    """The verbs of the attacks that have a target now."""
    ready = [ability for ability, _ in board.ready(board.fighters[seat], reactions=False)]
    return tuple(each.id for each in ready if each.effect("damage") and list(board.aims(seat, each)))


def _due(board: Board, table: Table, seat: int, words: Words) -> dict[str, object]:
    battle, settings, me = table.battle, board.settings, board.fighters[seat]
    if battle.phase == "pick":
        return {"goal": True}
    if battle.phase == "open":
        return {"open": seat in battle.to_play}
    if battle.phase == "over":
        return {}
    if battle.pending or battle.mover != seat or not me.hp:
        return {"react": table.secrets.asked}
    if battle.phase == "lock-in":
        return {"lock-in": True, "points": lock_in.new_points(battle), "swap": lock_in.may_swap(battle)}
    spots = [board.occupied[enemy] for enemy in board.standing(ENEMIES[seat])]
    reach = max(ability.reach for ability in settings.kit(me))
    close = [spot for spot in spots if board.terrain.reach_needed(me.tile, spot) <= reach]
    return {
        "move": words[:1] == ("move",),
        "attack": _attacks(board, seat),
        "height": next(approaches(board, seat, "climb"), None),
        "approach": next(approaches(board, seat), None),
        "will": board.can_move(seat) and not close and not me.used,
        "danger": damage_by_tile(board, seat)[me.tile],
        "perch": any(board.edge(me.tile, spot) < 0 for spot in close),
        "reach": close,
        "sight": any(not board.sees(me.tile, spot) for spot in close),
        "reserve": close and any(ability.trigger for ability in settings.kit(me)),
        "effects": any(fighter.conditions for fighter in board.fighters),
        "hurt": stats.is_bloodied(settings, me),
        "storm": settings.storm and battle.rotation >= STORM_ROTATION - 2,
    }
