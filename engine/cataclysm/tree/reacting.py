"""The steps that answer a declared ability, and those that set standing orders."""

from engine.cataclysm import stats
from engine.cataclysm.actions import orderable
from engine.cataclysm.board import Board
from engine.cataclysm.card_text import POINTS_ORDERS, ability_text, brief, order_text, side_effects
from engine.cataclysm.content import Ability
from engine.cataclysm.forecast import felled_by_a_critical
from engine.cataclysm.grid import NAMES
from engine.cataclysm.reactions import standing_order
from engine.cataclysm.state import POINTS, Cast, Secrets
from engine.core.contract import Option, Step, Words
from engine.core.words import listed

ORDERS = Option("orders", "Orders")
_REACT = Option("react", "React", unfold=True)
_DECLINE = Option("decline", "Do not react", final=True)
_NO_MORE = Option("decline", "Nothing more", final=True)
THRESHOLDS = (6, 10, 15, 20)


def root(board: Board, secrets: Secrets, seat: int, pending: Cast) -> Step:
    prompt = f"{threat(board, pending)} You have {board.fighters[seat].will} Will."
    if not secrets.chosen:
        return Step((_REACT, _DECLINE, ORDERS), prompt=prompt, title="React?")
    prompt += (
        f" You react with {listed(board.book.abilities[card].name for card in secrets.chosen)} in any case."
    )
    return Step((_REACT, _NO_MORE, ORDERS), prompt=prompt, title="React again?")


def threat(board: Board, pending: Cast) -> str:
    """What a declared ability is about to do."""
    attack, fates = board.book.abilities[pending.ability], []
    for victim in board.affected(pending.seat, attack, pending.origin, pending.aim):
        damage = board.forecast(pending.seat, attack, victim)
        fatal = ", which is fatal" if board.is_fatal(attack, victim, damage) else ""
        if victim in felled_by_a_critical(board, pending):
            fatal = f", fatal on a critical ({stats.critical_chance(board.fighters[pending.seat])}%)"
        fates.append(board.name(victim) + (f" for {damage} damage{fatal}" if damage else ""))
    extras = ", ".join(side_effects(board.book, board.fighters[pending.seat], attack))
    where = f" at {NAMES[pending.aim]}" if attack.target == "area" else ""
    line = f"{board.name(pending.seat)}'s {attack.name}{where} is about to hit {' and '.join(fates)}"
    return f"{line} ({extras})." if extras else f"{line}."


def answers(board: Board, secrets: Secrets, seat: int) -> Step:
    me, options, lines = board.fighters[seat], [], []
    for card in secrets.asked:
        ability = board.book.abilities[card]
        cost = stats.cost(board.book, me, ability)
        note = f"{brief(board.book, me, ability).partition(': ')[2]}.{_escape(board, seat, ability)}"
        options.append(
            Option(card, f"React with {ability.name}", cost, None, f"{cost} Will", True, note=note)
        )
        lines.append(f"{ability.name}: {note}")
    return Step(tuple(options), prompt="\n".join(lines), title="React with what?")


def _escape(board: Board, seat: int, ability: Ability) -> str:
    """Where a REACT would move its owner or the attacker, and whether that spoils the waiting ability."""
    pending, me = board.battle.pending, board.fighters[seat]
    retreat, push = ability.effect("retreat"), ability.effect("push")
    if not pending or not (retreat or push or ability.effect("rewind")):
        return ""
    attack = board.book.abilities[pending.ability]
    if push:
        tile = board.slide(pending.origin, me.tile, push.amount, 1)[-1]
        hits = board.with_moved(pending.seat, tile).affected(
            pending.seat, attack, pending.origin, pending.aim
        )
        return f" From {NAMES[tile]}, {attack.name} would {'still hit' if hits else 'miss'}."
    tile = board.slide(me.tile, pending.origin, retreat.amount, 1)[-1] if retreat else me.anchor
    hit = seat in board.with_moved(seat, tile).affected(pending.seat, attack, pending.origin, pending.aim)
    return f" On {NAMES[tile]} you would {'still be hit' if hit else 'be missed'}."


def orders(board: Board, secrets: Secrets, seat: int, rest: Words) -> Step:
    known, me = orderable(board, seat), board.fighters[seat]
    points = POINTS_ORDERS["always" if secrets.takes_recommended_points else "ask"]
    if rest == (POINTS,):
        ways = tuple(Option(order, label, final=True) for order, label in POINTS_ORDERS.items())
        prompt = f"New points can be placed for you as each of your turns starts.\nYour order now: {points}."
        return Step(ways, prompt=prompt, title="Who places your points?")
    if rest:
        ability = known[rest[0]]
        now = order_text(standing_order(secrets, ability))
        choices = (
            Option(order, order_text(order), final=True, warning="pauses the match" if order == "ask" else "")
            for order in ("always", *map(str, THRESHOLDS), "ask", "never")
        )
        prompt = f"{ability.name}. {ability_text(ability)}\nYour order now: {now}."
        return Step(tuple(choices), prompt=prompt, title=f"Use {ability.name} when?")
    options = [
        Option(
            card,
            ability.name,
            note=order_text(standing_order(secrets, ability)),
            group="Not in your loadout" if card in board.book.cards and card not in me.loadout else "",
        )
        for card, ability in known.items()
    ]
    options.append(Option(POINTS, "New points", note=points))
    prompt = (
        "Standing orders are private. They say when each REACT is used for you, if your Will can pay for it."
    )
    return Step(
        tuple(sorted(options, key=lambda option: option.group)), prompt=prompt, title="Standing orders"
    )
