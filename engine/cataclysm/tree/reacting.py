"""The steps that answer a declared ability, and those that set standing orders."""

from engine.cataclysm import stats
from engine.cataclysm.actions import orderable
from engine.cataclysm.board import Board
from engine.cataclysm.card_text import ability_text, brief, order_text, side_effects
from engine.cataclysm.content import Ability
from engine.cataclysm.grid import NAMES
from engine.cataclysm.reactions import standing_order
from engine.cataclysm.state import Cast, Secrets
from engine.contract import Option, Step, Words

ORDERS = Option("orders", "Orders")
_DECLINE = Option("decline", "Do not react", final=True)
_THRESHOLDS = ("6", "10", "15", "20")


def root(board: Board, secrets: Secrets, seat: int, pending: Cast) -> Step:
    names = " or ".join(board.book.abilities[card].name for card in secrets.asked)
    label = f"React: {names}" if len(secrets.asked) <= 2 else "React"
    prompt = f"{threat(board, pending)} You have {board.fighters[seat].will} Will."
    return Step((Option("react", label), _DECLINE, ORDERS), prompt=prompt)


def threat(board: Board, pending: Cast) -> str:
    """What a declared ability is about to do."""
    attack, fates = board.book.abilities[pending.ability], []
    for victim in board.affected(pending.seat, attack, pending.origin, pending.aim):
        damage = board.forecast(pending.seat, attack, victim)
        fatal = ", which is fatal" if board.is_fatal(attack, victim, damage) else ""
        fates.append(board.name(victim) + (f" for {damage} damage{fatal}" if damage else ""))
    extras = ", ".join(side_effects(board.fighters[pending.seat], attack))
    where = f" at {NAMES[pending.aim]}" if attack.target == "area" else ""
    line = f"{board.name(pending.seat)}'s {attack.name}{where} is about to hit {' and '.join(fates)}"
    return f"{line} ({extras})." if extras else f"{line}."


def answers(board: Board, secrets: Secrets, seat: int) -> Step:
    me, options, lines = board.fighters[seat], [], []
    for card in secrets.asked:
        ability = board.book.abilities[card]
        cost = stats.cost(board.book, me, ability)
        options.append(Option(card, ability.name, cost, None, f"{cost} Will", True))
        lines.append(
            f"{ability.name}: {brief(me, ability).partition(': ')[2]}.{_escape(board, seat, ability)}"
        )
    return Step(tuple(options), prompt="\n".join(lines))


def _escape(board: Board, seat: int, ability: Ability) -> str:
    """Where a REACT that moves its owner would take it, and whether that avoids the waiting ability."""
    pending, me = board.battle.pending, board.fighters[seat]
    retreat = ability.effect("retreat")
    if not pending or not (retreat or ability.effect("rewind")):
        return ""
    tile = board.slide(me.tile, pending.origin, retreat.amount, 1)[-1] if retreat else me.anchor
    after = Board(board.book, board.battle)
    after.occupied[seat] = tile
    hit = seat in after.affected(
        pending.seat, board.book.abilities[pending.ability], pending.origin, pending.aim
    )
    return f" On {NAMES[tile]} you would {'still be hit' if hit else 'be missed'}."


def orders(board: Board, secrets: Secrets, seat: int, rest: Words) -> Step:
    known, me = orderable(board, seat), board.fighters[seat]
    if rest:
        ability = known[rest[0]]
        now = order_text(standing_order(secrets, ability))
        choices = (
            Option(order, order_text(order), final=True, warning="pauses the match" if order == "ask" else "")
            for order in ("always", *_THRESHOLDS, "ask", "never")
        )
        return Step(tuple(choices), prompt=f"{ability.name}. {ability_text(ability)}\nYour order now: {now}.")
    options = [
        Option(
            card,
            f"{ability.name}: {order_text(standing_order(secrets, ability))}",
            group="Not in your loadout" if card in board.book.cards and card not in me.loadout else "",
        )
        for card, ability in known.items()
    ]
    prompt = (
        "Standing orders are private. They say when each REACT is used for you, if your Will can pay for it."
    )
    return Step(tuple(sorted(options, key=lambda option: option.group)), prompt=prompt)
