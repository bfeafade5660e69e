"""The easy player: its dearest card first, then whatever attack looks good, with no thought of a reply."""

from random import Random

from engine.core.game import Advice
from engine.whisperer.game import Whisperer
from engine.whisperer.players.candidates import candidates, set_up
from engine.whisperer.rules.actions import Action, Aim, Attack, End, Play, Raid, Use, words_of
from engine.whisperer.rules.state import Table
from engine.whisperer.text.hints import explain


def easy(rules: Whisperer, table: Table, rng: Random) -> Advice:
    if not table.state.turn:
        return set_up(rules.content, table, rng)
    field = rules.field(table.state)
    actions = candidates(field) if field.state.stack else [*candidates(field), End()]
    action = max(actions, key=lambda action: _appeal(action, rules.fatal) + rng.random())
    return Advice(words_of(field, action), explain(field, action))


def _appeal(action: Action, fatal: int) -> int:
    match action:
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
