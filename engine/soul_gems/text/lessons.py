"""What a guided first match explains, and when."""

from engine.core.contract import Words
from engine.core.course import Course
from engine.core.game import Lesson
from engine.core.words import counted
from engine.soul_gems.content.board import armies
from engine.soul_gems.content.settings import NO_LIMIT, Settings
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.danger import king_threat
from engine.soul_gems.rules.search.offers import offers
from engine.soul_gems.rules.state import BATTLE, KINGS, MAIN_1, UPKEEP, State

COURSE = Course(
    Lesson(
        "goal",
        "Soul Gems is chess with dice and a purse. Win by capturing the King or by reaching 1000 Life "
        "Points (LP). You start with only a King on the board: your other pieces wait in your Gem.",
        "How to win",
    ),
    Lesson(
        "king",
        "Your King may start anywhere in your four nearest ranks. There is no check, and it takes 20 "
        "damage in one Battle to capture it. A corner is the easiest square to shelter.",
        "Placing your King",
        ("king",),
    ),
    Lesson(
        "first-turn",
        "Everything has a price, and this turn you have just 20 LP. Summon a piece if you like, then Pass "
        "for at least 10 LP. From next turn your Gem pays you Soul Points (SP), which are spent first.",
        "Your first turn",
        ("pass",),
    ),
    Lesson(
        "break",
        "Break Gem rolls three dice, and each 6 is a crack. At 5 cracks their Gem frees your captured "
        "pieces, and earns and summons nothing until it is repaired. That takes about ten tries, at "
        "{strike} each now.{early}",
        "Breaking a Gem",
        ("break", "break-convert-end"),
    ),
    Lesson(
        "income",
        "Each Upkeep your Gem pays 2 SP for every point of value inside it. A summoned piece can "
        "fight but stops earning; a captured enemy earns for you.",
        "Income",
    ),
    Lesson(
        "summon",
        "A summon costs the piece's value + 5, plus 1 for each file and rank from its nearest empty "
        "starting square. You may summon {limit} each Upkeep, and a new piece {new}.",
        "Summoning",
        ("summon", "muster"),
    ),
    Lesson(
        "phases",
        "A turn runs Upkeep, Main 1, Battle, Main 2, End, and never back. Picking a later action takes "
        "you there, and a warning beside it says what you would give up. Undo works until you roll dice, "
        "pass or end the turn.",
        "The phases of a turn",
    ),
    Lesson(
        "move",
        "Pieces move as in chess, for their value plus the squares travelled, and never capture by "
        "moving. Any number may move, once in each Main phase. A knight jumps as often as you pay 3.",
        "Moving",
        ("move", "march"),
    ),
    Lesson(
        "attack",
        "A piece attacks what it could capture in chess, without moving. A hit deals its value, and "
        "damage equal to the target's value captures it. Big pieces hit small ones easily: check the odds.",
        "Attacking",
        ("attack", "assault"),
    ),
    Lesson(
        "assault",
        "Assault makes a whole capture one action: pick the target, see who would go after it and the "
        "combined odds, and choose the most to spend. It takes the turn to Battle, so summon first.",
        "Assaults",
        ("assault",),
    ),
    Lesson(
        "danger",
        "They could capture your King next turn. Summon a piece into a line to it, move it, or capture an "
        "attacker: the estimate on this panel changes as you do.",
        "Your King is in danger",
    ),
    Lesson(
        "damage",
        "That piece is hurt but not captured. Finish it with another piece now: damage is wiped when "
        "Battle ends.",
        "Damage does not last",
        ("attack", "assault"),
    ),
    Lesson(
        "steal",
        "Soul Steal takes a piece that yours touch, whatever its value, for SP and LP together. Each "
        "touching piece adds about 20% and makes it cheaper. If it fails, that enemy is safe for the turn.",
        "Soul Steal",
        ("steal",),
    ),
    Lesson(
        "convert",
        "Convert turns spare SP into LP: pay 5 SP, roll three dice and move their product across, "
        "about 43 on average. It is a fast road to 1000 LP. It comes in Main 2, so do the rest first.",
        "Converting",
        ("convert", "convert-end", "break-convert-end"),
    ),
    Lesson(
        "repair",
        "Your Gem is broken: no SP, summons or teleports. Repair once each Upkeep for 10 LP. Every 1 "
        "or 2 on three dice counts, and 3 make it whole.",
        "Repairing your Gem",
        ("repair",),
    ),
    Lesson(
        "teleport",
        "Teleport brings a piece back to your camp for the price of a summon. It is the last thing "
        "in a turn, so use it to pull an attacker out of danger.",
        "Teleporting",
        ("teleport",),
    ),
    Lesson(
        "promotion",
        "A pawn that reaches the last rank becomes a queen, rook, bishop or knight for good, and a "
        "new pawn appears in your Gem. It can attack {promoted}.",
        "Promotion",
    ),
)
_EXPLAINED_BY = {"muster": "summon", "march": "move"}


def lessons(state: State, settings: Settings, words: Words) -> list[Lesson]:
    if state.phase < UPKEEP:
        due = {"goal": True, "king": state.phase == KINGS}
    elif words:
        key = _EXPLAINED_BY.get(words[0], words[0])
        due = {key: key in COURSE.lessons}
    else:
        due = _due(state, settings)
    return COURSE.due(due, **_facts(state, settings))


def _facts(state: State, settings: Settings) -> dict[str, object]:
    waiting = f"cannot {'move, ' if settings.rests else ''}attack or steal until your next turn"
    return {
        "strike": costs.break_cost(state),
        "early": " Leave it for now: it would take all your LP." if state.turn <= 2 else "",
        "limit": "any number" if settings.summons == NO_LIMIT else counted(settings.summons, "piece"),
        "new": waiting if settings.waits else "can act at once",
        "promoted": "from your next turn" if settings.waits else "this very turn",
    }


def _due(state: State, settings: Settings) -> dict[str, bool]:
    phase, enemies = state.phase, armies(state.board)[1 - state.mover]
    nearly_there = "p" in state.board[8:24] if state.mover else "P" in state.board[40:56]
    return {
        "first-turn": state.turn <= 2 and phase == UPKEEP,
        "repair": state.me.broken and phase == UPKEEP,
        "damage": phase == BATTLE and any(enemies >> square & 1 for square, _ in state.damage),
        "danger": king_threat(state, settings) is not None,
        "income": state.turn > 2 and phase == UPKEEP,
        "phases": state.turn > 2 or phase > UPKEEP,
        "attack": phase <= BATTLE and next(available.attackers(state), None) is not None,
        "assault": next(offers(state, settings), None) is not None,
        "steal": phase <= MAIN_1 and any(enemies >> square & 1 for square in available.stealable(state)),
        "promotion": nearly_there,
        # These two spend at one tap, so they are due whenever their buttons show.
        "break": bool(available.strike_on_offer(state)),
        "convert": available.can_convert(state),
        "teleport": phase >= BATTLE and next(available.teleporters(state), None) is not None,
    }
