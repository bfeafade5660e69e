"""What a guided first match explains, and when."""

from engine.core.contract import Words
from engine.core.course import Course
from engine.core.game import Lesson
from engine.core.words import counted
from engine.soul_gems.content.board import armies
from engine.soul_gems.content.settings import NO_LIMIT, Settings
from engine.soul_gems.rules import available
from engine.soul_gems.rules.danger import king_threat
from engine.soul_gems.rules.search.offers import offers
from engine.soul_gems.rules.state import BATTLE, KINGS, MAIN_1, UPKEEP, State, under_truce
from engine.soul_gems.text.figures import figures

COURSE = Course(
    Lesson(
        "goal",
        "Capture their King, or reach {winning_lp} Life Points (LP). You start with only a King: your "
        "other pieces wait in your Gem.",
        "How to win",
    ),
    Lesson(
        "king",
        "There is no check: a King falls to {king_health} damage in one Battle. Any square of your "
        "four nearest ranks will do.",
        "Placing your King",
        ("king",),
    ),
    Lesson(
        "first-turn",
        "You have {first_purse}. Pass to gain {least_pass} LP. From next turn your Gem pays Soul Points "
        "(SP), which are spent first.",
        "Your first turn",
        ("pass",),
    ),
    Lesson(
        "truce",
        "White plays first, so its pieces, marked with an hourglass, cannot attack or steal until turn 4.",
        "The opening truce",
    ),
    Lesson(
        "income",
        "Each Upkeep your Gem pays {income} SP a point of value inside it. A summoned piece stops earning; "
        "a captive earns for you.",
        "Income",
    ),
    Lesson(
        "summon",
        "Summon {limit} each Upkeep, cheapest on starting squares. A new piece {new}.",
        "Summoning",
        ("summon", "muster"),
    ),
    Lesson(
        "break",
        "Each 6 on three dice cracks their Gem. At {cracks} it frees your captured pieces, and pays "
        "nothing until it is repaired.",
        "Breaking a Gem",
        ("break", "break-convert-end"),
    ),
    Lesson(
        "phases",
        "Phases only run forward: Upkeep, Main 1, Battle, Main 2, End. Undo works until you roll dice, "
        "pass or end the turn.",
        "The phases of a turn",
    ),
    Lesson(
        "move",
        "Pieces move as in chess, for their value plus the squares travelled, and never capture by "
        "moving. Any number may move.",
        "Moving",
        ("move", "march"),
    ),
    Lesson(
        "attack",
        "A piece attacks what it could capture in chess, without moving. A hit deals its value; damage "
        "equal to the target's captures it.",
        "Attacking",
        ("attack", "assault"),
    ),
    Lesson(
        "assault",
        "Assault moves your pieces up and attacks until the target falls. Green figures are the odds; you"
        " pay only for what is done.",
        "Assaults",
        ("assault",),
    ),
    Lesson(
        "danger",
        "They could capture your King from the squares marked red. Block one, move the King or take an "
        "attacker, and watch the figure.",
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
        "Soul Steal takes any piece that yours touch, for SP and LP. Each one touching adds "
        "{steal_chance}%. If it fails, that enemy is safe this turn.",
        "Soul Steal",
        ("steal",),
    ),
    Lesson(
        "convert",
        "Convert turns spare SP into LP: for {convert_price} SP, the product of three dice, about 43. It "
        "comes after Battle.",
        "Converting",
        ("convert-end", "convert", "break-convert-end"),
    ),
    Lesson(
        "repair",
        "Your Gem is broken: no SP, summons or teleports. Repair once an Upkeep. Every 1 or 2 on three "
        "dice counts, and you need {mends_to_repair}.",
        "Repairing your Gem",
        ("repair",),
    ),
    Lesson(
        "teleport",
        "Teleport, under More, brings a piece back to your camp for the price of a summon. It is the last"
        " thing in a turn.",
        "Teleporting",
        ("teleport",),
    ),
    Lesson(
        "promotion",
        "A pawn on the last rank becomes a queen or another piece, and a new pawn joins your Gem. It can "
        "attack {promoted}.",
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
    return COURSE.due(due, **facts_of(settings))


def facts_of(settings: Settings) -> dict[str, object]:
    waiting = f"cannot {'move, ' if settings.rests else ''}attack or steal until your next turn"
    return figures(settings) | {
        "limit": "any number of pieces"
        if settings.summons == NO_LIMIT
        else f"up to {counted(settings.summons, 'piece')}",
        "new": waiting if settings.waits else "can act at once",
        "promoted": "from your next turn" if settings.waits else "this very turn",
    }


def _due(state: State, settings: Settings) -> dict[str, bool]:
    phase, enemies = state.phase, armies(state.board)[1 - state.mover]
    can_summon = phase == UPKEEP and next(available.summonable(state, settings), None) is not None
    nearly_there = "p" in state.board[8:24] if state.mover else "P" in state.board[40:56]
    return {
        "first-turn": state.turn <= 2 and phase == UPKEEP,
        "repair": state.me.broken and phase == UPKEEP,
        "damage": phase == BATTLE and any(enemies >> square & 1 for square, _ in state.damage),
        "danger": king_threat(state, settings) is not None,
        "truce": under_truce(state.turn, settings) and state.waiting != 0,
        "income": state.turn > 2 and phase == UPKEEP,
        "summon": state.turn > 2 and can_summon,
        # A lesson's verb is the blue button, so each waits until that is a sensible thing to press.
        "break": 0 < available.strike_on_offer(state, settings) <= state.me.sp,
        "phases": state.turn > 2 or phase > UPKEEP,
        "assault": not can_summon and next(offers(state, settings), None) is not None,
        "attack": phase > UPKEEP and available.can_attack(state, settings),
        "steal": not can_summon
        and phase <= MAIN_1
        and any(enemies >> s & 1 for s in available.stealable(state, settings)),
        "promotion": nearly_there,
        "convert": phase >= BATTLE and available.can_convert(state, settings),
        "teleport": phase >= BATTLE and next(available.teleporters(state, settings), None) is not None,
    }
