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
        "Three Heroes fight one mighty Villain, and the side left standing wins. Pick a character: "
        "each has a Special that is always on, and two cheap Talents.",
        "The goal",
        ("pick",),
    ),
    Lesson(
        "open",
        "The Heroes play in whichever order they turn up. Once you start your turn, the others wait "
        "until you end it.",
        "Free order",
        ("start",),
    ),
    Lesson(
        "lock-in",
        "A turn opens with Lock-In, where you fill your loadout. The recommendation is a sound "
        "start, and one tap takes it and Prays: that rolls the Will that you spend this turn.",
        "Lock-In and Pray",
        ("auto", "take", "always", "pray"),
    ),
    Lesson(
        "will",
        "Will pays for one move and for each of your abilities once, in any order. The enemy is far "
        "away, so Move first. Your turn ends only when you press End turn.",
        "Will",
        ("move",),
    ),
    Lesson(
        "move",
        "A step costs 1 Will, plus 1 for each level up or down. Triangles count a tile's height, and "
        "black chasms cannot be entered. The named buttons are shortcuts to the tiles you are likeliest to "
        "want.",
        "Moving",
        ("move",),
    ),
    Lesson(
        "danger",
        "An enemy could hit a tile with a red number next turn, for about that on an ordinary roll. "
        "Inspect shows its cards. You can strike first and move away afterwards.",
        "Danger",
    ),
    Lesson(
        "approach",
        "A button that begins with Move walks to the cheapest tile that brings the enemy into reach, "
        "and attacks from there. It uses up this turn's move.",
        "Moving into reach",
        ("approach",),
    ),
    Lesson(
        "height",
        "A hit deals {percent}% more for each level that you stand above its target, and as much less for "
        "each level below, up to two. A button that begins with Climb goes up and attacks. A push or a "
        "pull takes an enemy off its perch.",
        "High ground",
        ("climb",),
    ),
    Lesson(
        "reach",
        "An ability needs Reach: columns apart + rows apart, plus each level that the target stands "
        "above you. Downhill costs nothing extra, so high ground is safer.",
        "Reach",
    ),
    Lesson(
        "sight",
        "You can affect only what you see. Higher ground and other characters block the line, both "
        "ways: step behind a hill and a shot cannot follow you.",
        "Sight",
    ),
    Lesson(
        "attack",
        "An attack in reach and sight hits, as forecast beside its button, unless a reaction spoils it. "
        "A d20 then decides whether it is a critical.",
        "Attacking",
    ),
    Lesson(
        "points",
        "Everyone gains a level each rotation, and with it points to place. Points in Force, Clarity "
        "or Arcana strengthen the cards of that kind.",
        "New points",
        ("train", "auto", "always"),
    ),
    Lesson(
        "swap",
        "You have a new slot, or a swap, or both. A swap trades one card for another from the Library, "
        "and lapses if you Pray without using it.",
        "Slots and swaps",
        ("swap", "learn", "take", "auto"),
    ),
    Lesson(
        "reserve",
        "You have a REACT. It is used on an enemy's turn and paid for with Will that you leave "
        "unspent. It fires by itself; Orders lets you say when, or be asked each time.",
        "Keeping Will for a REACT",
        ("orders",),
    ),
    Lesson(
        "react",
        "You asked to decide this reaction, so the attack is waiting. If you end up out of its reach "
        "or sight it misses, and the attacker's Will is spent all the same.",
        "Reacting",
        ("react", "decline"),
    ),
    Lesson(
        "effects",
        "A lasting effect is shown by its bearer's health. It counts down as each of the bearer's "
        "turns ends, and two of a kind do not add up.",
        "Lasting effects",
    ),
    Lesson(
        "hurt",
        "You are at half HP or less. You recover a little at the start of each turn, so a turn or two "
        "out of sight can be worth more than one more attack.",
        "Badly hurt",
    ),
    Lesson(
        "storm",
        f"From rotation {STORM_ROTATION} the Cataclysm ends each rotation by taking HP from everyone, "
        "more each time. Nothing prevents it, so the side that it would finish first must attack.",
        "The storm",
    ),
)


def lessons(board: Board, table: Table, words: Words) -> list[Lesson]:
    if table.seat is None:
        return []
    due = COURSE.due(_due(board, table, table.seat, words), percent=board.settings.height_percent)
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
        "height": next(approaches(board, seat, "climb"), None)
        or any(board.edge(me.tile, spot) for spot in close),
        "attack": _attacks(board, seat),
        "approach": next(approaches(board, seat), None),
        "will": True,
        "danger": damage_by_tile(board, seat)[me.tile],
        "reach": close,
        "sight": any(not board.sees(me.tile, spot) for spot in close),
        "reserve": close and any(ability.trigger for ability in settings.kit(me)),
        "effects": any(fighter.conditions for fighter in board.fighters),
        "hurt": stats.is_bloodied(settings, me),
        "storm": settings.storm and battle.rotation >= STORM_ROTATION - 2,
    }
