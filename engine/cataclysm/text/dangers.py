"""The estimates that the panel shows to a seat that is taking its turn."""

from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.rules.approach import WAYS, approaches
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger import estimate
from engine.cataclysm.rules.danger.risk import Fatal, Risk, risk
from engine.cataclysm.rules.preview import felled_by_a_critical
from engine.cataclysm.rules.state import ALLIES, Cast
from engine.cataclysm.tree.tiles import likely_tiles
from engine.core.contract import Words
from engine.core.words import listed

_FATAL = {
    Fatal.WORST_LUCK: "fatal with the worst luck",
    Fatal.HIGH_ROLL: "fatal on a high roll",
    Fatal.ORDINARY_ROLL: "fatal on an ordinary roll",
    Fatal.NOTHING: "fatal unless you are healed",
}


def _is_fighting(board: Board, seat: int, words: Words) -> bool:
    battle = board.battle
    is_live = battle.phase not in ("pick", "over") and not battle.pending
    return is_live and board.fighters[seat].hp > 0 and words[:1] != ("orders",)


def alarm(board: Board, seat: int, words: Words) -> str:
    """What takes the worst luck is left to `dangers`: it is true of a third of all turns."""
    if pending := board.battle.pending:
        return _declared(board, seat, pending)
    if not _is_fighting(board, seat, words):
        return ""
    me = board.fighters[seat]
    here, where = risk(board, seat, me.tile), f"On {NAMES[me.tile]}"
    if here.fatal is Fatal.NOTHING:
        return f"You lose {here.storm + here.burn} wherever you stand, and you have {me.hp} HP."
    if here.fatal is Fatal.ORDINARY_ROLL:
        return f"{where} an ordinary roll defeats you: about {here.usual}, and you have {me.hp} HP."
    if here.fatal is Fatal.HIGH_ROLL:
        return f"{where} a high roll could defeat you: you have {me.hp} HP."
    return ""


def _declared(board: Board, seat: int, pending: Cast) -> str:
    attack = board.settings.abilities[pending.ability]
    if seat in felled_by_a_critical(board, pending):
        return f"{attack.name} defeats you on a critical."
    is_aimed_at = seat in board.affected(pending.seat, attack, pending.origin, pending.aim)
    is_fatal = is_aimed_at and board.is_fatal(attack, seat, board.forecast(pending.seat, attack, seat))
    return f"{attack.name} defeats you unless a reaction stops it." if is_fatal else ""


def dangers(board: Board, seat: int, words: Words) -> list[str]:
    if not _is_fighting(board, seat, words):
        return []
    here = risk(board, seat, board.occupied[seat])
    lines = (_here(board, seat, here), _elsewhere(board, seat, words), _allies(board, seat), _certain(here))
    return [line for line in lines if line]


def figures(found: Risk) -> str:
    """The same words for a tile before a move and after it. A ceiling that is fatal is told as just that."""
    usual = f"about {found.usual}" if found.usual else "nothing on an ordinary roll"
    if found.fatal:
        return f"{usual}, {_FATAL[found.fatal]}"
    return f"{usual}, at most {found.most}" if found.most else "out of reach of any hit"


def _here(board: Board, seat: int, here: Risk) -> str:
    if not here.most and here.fatal is not Fatal.WORST_LUCK:
        return ""
    me = board.fighters[seat]
    shield = f" and a shield of {me.shield}" if me.shield else ""
    sources = [
        f"{board.name(enemy)} {each.damage}"
        if len(here.threats) > 1
        else f"{board.name(enemy)} with {' + '.join(card.name for card in each.cards)}"
        for enemy, each in here.threats.items()
    ]
    text = f"On {NAMES[me.tile]}, with {me.hp} HP{shield}: {figures(here)}"
    text += f" ({', '.join(sources)})." if sources else "."
    if here.choosing:
        text += f" Cards are still to be chosen by {listed(map(board.name, here.choosing))}."
    return text


def _elsewhere(board: Board, seat: int, words: Words) -> str:
    """The tiles that are offered by name on this screen, and the safest of all."""
    if board.battle.phase != "action" or board.battle.mover != seat or not board.can_move(seat):
        return ""
    damage, costs, here = estimate.damage_by_tile(board, seat), board.destinations(seat), board.occupied[seat]
    if words[:1] == ("move",):
        named = list(likely_tiles(board, seat, costs, board.stride(seat)))
    else:
        named = list(dict.fromkeys(each.tile for verb in WAYS for each in approaches(board, seat, verb)))
    parts = []
    if any(damage[tile] for tile in named):
        parts.append(
            f"If you move, about {', '.join(f'{damage[tile]} on {NAMES[tile]}' for tile in named[:6])}."
        )
    safest = min(costs, key=damage.__getitem__)
    if damage[safest] < damage[here]:
        there = figures(risk(board, seat, safest))
        parts.append(f"Safest: {NAMES[safest]} for {costs[safest]} Will, {there}.")
    return " ".join(parts)


def _allies(board: Board, seat: int) -> str:
    """Those whom no great luck is needed to defeat. Each is told of the rest on its own turn."""
    at_risk = []
    for ally in board.standing(ALLIES[seat]):
        them = board.fighters[ally]
        if ally != seat and (found := risk(board, ally, them.tile)).fatal >= Fatal.ORDINARY_ROLL:
            at_risk.append(f"{board.name(ally)} ({them.hp} HP, facing about {found.usual})")
    return f"{listed(at_risk)} could be defeated." if at_risk else ""


def _certain(here: Risk) -> str:
    losses = [f"{here.storm} to the storm as this rotation ends"] if here.storm else []
    if here.burn:
        losses.append(f"{here.burn} to Burn as your next turn starts")
    fatal = ", which is fatal" if here.fatal is Fatal.NOTHING else ""
    return f"Wherever you stand, you lose {listed(losses)}{fatal}." if losses else ""
