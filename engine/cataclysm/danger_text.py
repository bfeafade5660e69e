"""The estimates that the panel shows to a seat that is taking its turn."""

from engine.cataclysm import danger, stats
from engine.cataclysm.approach import approaches
from engine.cataclysm.board import Board
from engine.cataclysm.grid import NAMES
from engine.cataclysm.state import ALLIES, ENEMIES
from engine.cataclysm.tree.tiles import likely_tiles
from engine.core.contract import Words
from engine.core.words import listed


def dangers(board: Board, seat: int, words: Words) -> list[str]:
    battle = board.battle
    if (
        battle.phase in ("pick", "over")
        or battle.pending
        or not board.fighters[seat].hp
        or words[:1] == ("orders",)
    ):
        return []
    lines = (_here(board, seat), _elsewhere(board, seat, words), _allies(board, seat), _certain(board, seat))
    return [line for line in lines if line]


def _here(board: Board, seat: int) -> str:
    me, enemies = board.fighters[seat], board.standing(ENEMIES[seat])
    usual = {enemy: found for enemy in enemies if (found := danger.threat_at(board, enemy, seat, me.tile))}
    lucky = (danger.threat_at(board, enemy, seat, me.tile, danger.best_roll(enemy)) for enemy in enemies)
    total, most = sum(each.damage for each in usual.values()), sum(each.damage for each in lucky if each)
    health = f"your {me.hp} HP" + f" and shield of {me.shield}" * bool(me.shield)
    if not usual:
        return f"On {NAMES[me.tile]} only a high roll reaches you, for up to {most} of {health}." * bool(most)
    sources = ", ".join(
        f"{board.name(enemy)} {each.damage if len(usual) > 1 else 'with ' + ' + '.join(each.cards)}"
        for enemy, each in usual.items()
    )
    life = me.hp + me.shield
    text = f"On {NAMES[me.tile]}: about {total} of {health} ({sources}){', which is fatal' * (total >= life)}"
    return (
        f"{text}; {most} on the best roll{', which is fatal' * (total < life <= most)}."
        if most > total
        else f"{text}."
    )


def _elsewhere(board: Board, seat: int, words: Words) -> str:
    """The tiles that are offered by name on this screen, and the safest of all."""
    if board.battle.phase != "action" or board.battle.mover != seat or not board.can_move(seat):
        return ""
    damage, costs, here = danger.damage_by_tile(board, seat), board.destinations(seat), board.occupied[seat]
    if words[:1] == ("move",):
        named = list(likely_tiles(board, seat, costs, board.stride(seat)))
    else:
        named = list(dict.fromkeys(each.tile for each in approaches(board, seat)))
    parts = []
    if any(damage[tile] for tile in named):
        parts.append(f"If you move: {', '.join(f'{damage[tile]} on {NAMES[tile]}' for tile in named[:6])}.")
    safest = min(costs, key=damage.__getitem__)
    if damage[safest] < damage[here]:
        fate = f"about {damage[safest]}" if damage[safest] else "out of reach"
        parts.append(f"Safest: {NAMES[safest]} for {costs[safest]} Will, {fate}.")
    return " ".join(parts)


def _allies(board: Board, seat: int) -> str:
    at_risk = []
    for ally in board.standing(ALLIES[seat]):
        them = board.fighters[ally]
        if (
            ally != seat
            and (damage := danger.damage_by_tile(board, ally)[them.tile]) >= them.hp + them.shield
        ):
            at_risk.append(f"{board.name(ally)} ({them.hp} HP, facing about {damage})")
    return f"{listed(at_risk)} could be defeated." if at_risk else ""


def _certain(board: Board, seat: int) -> str:
    me, losses = board.fighters[seat], []
    if storm := stats.storm_damage(board.book, me, board.battle.rotation):
        losses.append(f"{storm} to the storm as this rotation ends")
    ending = seat == board.battle.mover and board.battle.phase != "open"
    if any(each.kind == "burn" and each.turns > ending for each in me.conditions) and stats.burn_damage(me):
        losses.append(f"{stats.burn_damage(me)} to Burn as your next turn starts")
    return f"Wherever you stand, you lose {listed(losses)}." if losses else ""
