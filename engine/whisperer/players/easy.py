"""The easy player: its dearest card first, then whatever attack looks good, with no thought of a reply."""

from random import Random

from engine.core.game import Advice
from engine.whisperer.effects.moves import Aim, Attack, End, Move, Play, Raid, Use, words_of
from engine.whisperer.players.candidates import candidates, explain, set_up
from engine.whisperer.rules import Whisperer
from engine.whisperer.state import Table


def easy(rules: Whisperer, table: Table, rng: Random) -> Advice:
    if not table.state.turn:
        return set_up(rules.content, table, rng)
    field = rules.field(table.state)
    moves = candidates(field) if field.state.stack else [*candidates(field), End()]
    move = max(moves, key=lambda move: _appeal(move, rules.fatal) + rng.random())
    return Advice(words_of(field, move), explain(field, move, rules.fatal))


def _appeal(move: Move, fatal: int) -> int:
    match move:
        case Play(card, bargain):
            return 10 + 2 * card.cost - bargain
        case Use() | Aim():
            return 8
        case Attack(attacker, defender) if defender:
            kills = defender.health - attacker.attack <= fatal
            survives = attacker.health - defender.attack > fatal
            return 3 * kills + 2 * survives - 1
        case Attack() | Raid():
            return 6
    return 0
