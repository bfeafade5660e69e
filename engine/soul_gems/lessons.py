"""What a guided first match explains, and when."""

from engine.contract import Words
from engine.game import Lesson
from engine.soul_gems import available
from engine.soul_gems.board import armies
from engine.soul_gems.rules import SoulGems
from engine.soul_gems.state import BATTLE, KINGS, MAIN_1, MAIN_2, UPKEEP, State

TEXTS = {
    "goal": "Soul Gems is chess with dice and a purse. Win by capturing the King or by reaching 1000 Life "
    "Points (LP). You start with only a King on the board: your other pieces wait in your Gem.",
    "king": "Your King may start anywhere in your four nearest ranks. There is no check, and it takes 20 "
    "damage in one Battle to capture it. Its usual chess square is a good choice.",
    "first-turn": "Everything has a price, and this turn you have just 20 LP. Summon a piece if you like, "
    "then Pass for at least 10 LP. From next turn your Gem pays you Soul Points (SP), which are spent first.",
    "income": "Each Upkeep your Gem pays 2 SP for every point of value inside it. A summoned piece can "
    "fight but stops earning; a captured enemy earns for you.",
    "summon": "A summon costs the piece's value + 5, plus 1 for each file and rank from its nearest empty "
    "starting square. It can act at once. The board shows the price of each square.",
    "phases": "A turn runs Upkeep, Main 1, Battle, Main 2, End, and never back. Picking a later action takes "
    "you there, and its button warns what you would give up. Undo works until you roll dice.",
    "move": "Pieces move as in chess, for their value plus the squares travelled, and never capture by "
    "moving. Any number may move, once in each Main phase. A knight jumps as often as you pay 3.",
    "attack": "A piece attacks what it could capture in chess, without moving. A hit deals its value, and "
    "damage equal to the target's value captures it. Big pieces hit small ones easily, so check the odds.",
    "damage": "That piece is hurt but not captured. Finish it with another piece now: damage is wiped when "
    "Battle ends.",
    "steal": "Soul Steal takes a piece that yours touch, whatever its value, for SP and LP together. Each "
    "touching piece adds about 20% and makes it cheaper. If it fails, that enemy is safe for the turn.",
    "convert": "Convert turns spare SP into LP: pay 5 SP, roll three dice and move their product across, "
    "about 43 on average. It is the fast road to 1000 LP. It comes in Main 2, so summon and attack first.",
    "break": "Break strikes at the other Gem: three dice, and each 6 is a crack. At 5 cracks it gives back "
    "your captured pieces, and earns and summons nothing until it is repaired.",
    "repair": "Your Gem is broken: no SP, summons or teleports. Repair once each Upkeep for 10 LP. Every 1 "
    "or 2 on three dice counts, and 3 make it whole.",
    "teleport": "Teleport brings a piece back to your camp for the price of a summon. It is the last thing "
    "in a turn, so use it to pull an attacker out of danger.",
    "promotion": "A pawn that reaches the last rank becomes a queen, rook, bishop or knight for good, and a "
    "new pawn appears in your Gem. It can attack this very turn.",
}


def lessons(rules: SoulGems, state: State, words: Words) -> list[Lesson]:
    if state.phase < UPKEEP:
        keys = ["goal", "king"] if state.phase == KINGS else ["goal"]
    elif words:
        keys = [words[0]] if words[0] in TEXTS else []
    else:
        keys = _due(state)
    return [Lesson(key, TEXTS[key]) for key in keys]


def _due(state: State) -> list[str]:
    phase, enemies = state.phase, armies(state.board)[1 - state.mover]
    nearly_there = "p" in state.board[8:24] if state.mover else "P" in state.board[40:56]
    due = {
        "first-turn": state.turn <= 2 and phase == UPKEEP,
        "repair": state.me.broken and phase == UPKEEP,
        "damage": phase == BATTLE and any(enemies >> square & 1 for square, _ in state.damage),
        "income": state.turn > 2 and phase == UPKEEP,
        "phases": state.turn > 2 or phase > UPKEEP,
        "attack": phase <= BATTLE and next(available.attackers(state), None) is not None,
        "steal": phase <= MAIN_1 and any(enemies >> square & 1 for square in available.stealable(state)),
        "promotion": nearly_there,
        "convert": phase <= MAIN_2 and state.me.sp >= 50,
        "break": phase == UPKEEP and not state.foe.broken and (bool(state.foe.captives) or state.turn > 10),
        "teleport": phase >= BATTLE and next(available.teleporters(state), None) is not None,
    }
    return [key for key, now in due.items() if now]
