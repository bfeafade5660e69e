"""The standing orders that computer players give, so that a small hit cannot draw out their best defence."""

from engine.cataclysm.content.schema import Ability
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.reactions import standing_order
from engine.cataclysm.rules.state import ENEMIES, Table
from engine.cataclysm.tree.reacting import THRESHOLDS
from engine.core.game import Advice

_WORTH_WAITING_FOR = 0.7
"""As a share of the enemy's hardest hit."""


def with_orders(board: Board, table: Table, advice: Advice) -> Advice:
    """Before the turn is ended: a better order for a REACT that the Will left pays for, if there is one."""
    seat = board.battle.mover
    for reaction, _ in board.ready(board.fighters[seat], reactions=True) if advice.words == ("end",) else ():
        # Ask me and Never can only have come from a person, whose wish stands.
        if (given := standing_order(table.secrets, reaction)) not in ("ask", "never"):
            order, why = _best_order(board, seat, reaction)
            if order != given:
                return Advice(("orders", reaction.id, order), why)
    return advice


def _best_order(board: Board, seat: int, reaction: Ability) -> tuple[str, str]:
    name, kinds = reaction.name, {effect.kind for effect in reaction.effects}
    if not kinds & {"parry", "retreat", "rewind", "push", "cover"}:
        return "always", f"{name} does as much after a small hit as after a big one, so always use it."
    if "cover" in kinds and stats.is_bloodied(board.settings, board.fighters[seat]):
        return str(THRESHOLDS[-1]), f"You are badly hurt, so keep {name} for {THRESHOLDS[-1]}+ damage."
    hits = [
        stats.scaled_power(board.fighters[enemy], ability)
        for enemy in board.standing(ENEMIES[seat])
        for ability in board.settings.kit(board.fighters[enemy])
        if ability.effect("damage") and not ability.trigger
    ]
    bar = _WORTH_WAITING_FOR * max(hits, default=0)
    order = max((each for each in THRESHOLDS if each <= bar), default=THRESHOLDS[0])
    return str(order), f"Keep {name} for {order}+ damage, so that a small hit cannot draw it out."
