"""The tree of choices."""

from engine.cataclysm.rules import actions
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import Secrets
from engine.cataclysm.tree import acting, preparing, reacting, tiles
from engine.core.contract import Option, Step, Words

_DONE = Step(complete=True)
_NOT_AWAITED = Step(
    (Option("orders", "Orders"),),
    title="While you wait",
    prompt="It is not your turn, but you may change your standing orders.",
)


def root(board: Board, secrets: Secrets, seat: int, awaited: bool) -> Step:
    battle = board.battle
    if not awaited:
        return _NOT_AWAITED
    if battle.pending:
        return reacting.root(board, secrets, seat, battle.pending)
    if battle.phase == "action":
        return acting.root(board, seat)
    if battle.phase == "open":
        return preparing.open_turn(board, seat)
    return preparing.picking(board) if battle.phase == "pick" else preparing.root(board, secrets, seat)


def step(board: Board, secrets: Secrets, seat: int, words: Words) -> Step:
    verb = words[0]
    if actions.read(board, secrets, seat, words):
        return preparing.amounts(board, seat, words[1]) if verb == "train" and len(words) == 2 else _DONE
    match verb:
        case "move":
            return tiles.moves(board, seat)
        case "approach" | "climb":
            return acting.moves_into_reach(board, seat, verb)
        case "pick":
            return preparing.characters(board, seat)
        case "take":
            return preparing.alternatives(board, seat)
        case "train":
            return preparing.proficiencies(board, seat)
        case "swap" if len(words) == 1:
            return preparing.loadout(board, seat)
        case "learn" | "swap":
            return preparing.library(board, seat)
        case "react":
            return reacting.answers(board, secrets, seat)
        case "orders":
            return reacting.orders(board, secrets, seat, words[1:])
    ability = board.settings.abilities[verb]
    return (
        tiles.blinks(board, seat, ability)
        if ability.target == "tile"
        else acting.targets(board, seat, ability)
    )
