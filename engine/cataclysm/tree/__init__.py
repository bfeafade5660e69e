"""The tree of choices."""

from engine.cataclysm import actions
from engine.cataclysm.field import Field
from engine.cataclysm.state import Secrets
from engine.cataclysm.tree import acting, preparing, reacting, tiles
from engine.contract import Step, Words

_DONE = Step(complete=True)
_NOT_AWAITED = Step(
    (reacting.ORDERS,), prompt="It is not your turn, but you may change your standing orders."
)


def root(field: Field, secrets: Secrets, seat: int, awaited: bool) -> Step:
    battle = field.battle
    if not awaited:
        return _NOT_AWAITED
    if battle.pending:
        return reacting.root(field, secrets, seat, battle.pending)
    if battle.phase == "action":
        return acting.root(field, secrets, seat)
    return preparing.PICK if battle.phase == "pick" else preparing.root(field, seat)


def step(field: Field, secrets: Secrets, seat: int, words: Words) -> Step:
    verb = words[0]
    if actions.read(field, secrets, seat, words):
        return preparing.amounts(field, seat, words[1]) if verb == "train" and len(words) == 2 else _DONE
    match verb:
        case "move":
            return tiles.moves(field, seat)
        case "pick":
            return preparing.characters(field, seat)
        case "train":
            return preparing.proficiencies(field, seat)
        case "swap" if len(words) == 1:
            return preparing.loadout(field, seat)
        case "learn" | "swap":
            return preparing.library(field, seat)
        case "react":
            return reacting.answers(field, secrets, seat)
        case "orders":
            return reacting.orders(field, secrets, seat, words[1:])
    ability = field.book.abilities[verb]
    return (
        tiles.blinks(field, seat, ability)
        if ability.target == "tile"
        else acting.targets(field, seat, ability)
    )
