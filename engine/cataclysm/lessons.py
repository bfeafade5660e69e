"""What a guided first match explains, and when."""

from engine.cataclysm import lock_in, stats
from engine.cataclysm.board import Board
from engine.cataclysm.rules import Cataclysm
from engine.cataclysm.state import ENEMIES, STORM_ROTATION, Table
from engine.contract import Words
from engine.game import Lesson

TEXTS = {
    "goal": "Three Heroes fight one mighty Villain, and the side left standing wins. Pick a character: "
    "each has a Special that is always on, and two cheap Talents.",
    "lock-in": "A turn opens with Lock-In, where you fill your loadout. The recommendation is a sound "
    "choice, and one tap takes it and Prays: that rolls the Will that you spend this turn.",
    "will": "Will pays for one move and for each of your abilities once, in any order. The enemy is far "
    "away, so Move first. Your turn ends only when you press End turn.",
    "move": "A step costs 1 Will, plus 1 for each level up or down. Triangles count a tile's height, and "
    "black chasms cannot be entered. The named buttons are shortcuts to the tiles you are likeliest to "
    "want.",
    "reach": "An ability needs Reach: columns apart + rows apart, plus each level that the target stands "
    "above you. Downhill costs nothing extra, so high ground is safer.",
    "sight": "You can affect only what you see. Higher ground and other characters block the line, both "
    "ways: step behind a hill and a shot cannot follow you.",
    "attack": "An attack in reach and sight always hits, for the damage on its button. A d20 then decides "
    "whether it is a critical. You can strike first and move away afterwards.",
    "points": "Everyone gains a level each rotation, and with it points to place. Points in Force, Clarity "
    "or Arcana strengthen the cards of that kind.",
    "swap": "You have a new slot, or a swap, or both. A swap trades one card for another from the Library, "
    "and lapses if you Pray without using it.",
    "reserve": "You have a REACT. It is used on an enemy's turn and paid for with Will that you leave "
    "unspent. It fires by itself; Orders lets you say when, or be asked each time.",
    "react": "You asked to decide this reaction, so the attack is waiting. If you end up out of its reach "
    "or sight it misses, and the attacker's Will is spent all the same.",
    "effects": "A lasting effect is shown by its bearer's health. It counts down as each of the bearer's "
    "turns ends, and two of a kind do not add up.",
    "hurt": "You are at half HP or less. You recover a little at the start of each turn, so a turn or two "
    "out of sight can be worth more than one more attack.",
    "storm": f"From rotation {STORM_ROTATION} the Cataclysm ends each rotation by taking 2, then 4, then 6 "
    "HP from everyone. Nothing prevents it, so whoever has less health must attack.",
}


def lessons(rules: Cataclysm, table: Table, words: Words) -> list[Lesson]:
    if table.seat is None:
        return []
    board = Board(rules.book, table.battle)
    return [Lesson(key, TEXTS[key]) for key, due in _due(board, table, table.seat, words).items() if due]


def _due(board: Board, table: Table, seat: int, words: Words) -> dict[str, object]:
    battle, book, me = table.battle, board.book, board.fighters[seat]
    if battle.phase == "pick":
        return {"goal": True}
    if battle.pending or battle.mover != seat or not me.hp:
        return {"react": table.secrets.asked}
    if battle.phase == "lock-in":
        return {"lock-in": True, "points": lock_in.new_points(battle), "swap": lock_in.may_swap(battle)}
    aimed = book.abilities.get(words[0]) if words else None
    spots = [board.occupied[enemy] for enemy in board.standing(ENEMIES[seat])]
    reach = max(ability.reach for ability in book.kit(me))
    close = [spot for spot in spots if board.terrain.reach_needed(me.tile, spot) <= reach]
    return {
        "move": words[:1] == ("move",),
        "attack": aimed and aimed.effect("damage"),
        "will": True,
        "reach": close,
        "sight": any(not board.sees(me.tile, spot) for spot in close),
        "reserve": close and any(ability.trigger for ability in book.kit(me)),
        "effects": any(fighter.conditions for fighter in board.fighters),
        "hurt": stats.is_bloodied(book, me),
        "storm": book.storm and battle.rotation >= STORM_ROTATION - 2,
    }
