"""The steps that answer a declared ability, and those that set standing orders."""

from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.actions import orderable
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.preview import felled_by_a_critical
from engine.cataclysm.rules.reactions import standing_order
from engine.cataclysm.rules.state import POINTS, Cast, Secrets
from engine.core.contract import Option, Place, Step, Words
from engine.core.words import listed

ORDERS = Option("orders", "Orders", place=Place.MORE)
THRESHOLDS = (6, 10, 15, 20)
POINTS_ORDERS = {"always": "Always take the recommended", "ask": "Ask me"}
_REACT_ORDERS = {"always": "Always", "never": "Never", "ask": "Ask me"}
_REACT = Option("react", "React", place=Place.UNFOLDED)
_DECLINE = Option("decline", "Do not react", final=True)
_NO_MORE = Option("decline", "Nothing more", final=True)


def order_text(order: str) -> str:
    return _REACT_ORDERS.get(order, f"At {order}+ damage, or fatal")


def root(board: Board, secrets: Secrets, seat: int, pending: Cast) -> Step:
    prompt = f"{threat(board, pending)} You have {board.fighters[seat].will} Will."
    if not secrets.chosen:
        return Step((_REACT, _DECLINE, ORDERS), prompt=prompt, title="React?")
    chosen = listed(board.settings.abilities[card].name for card in secrets.chosen)
    prompt += f" You react with {chosen} in any case."
    return Step((_REACT, _NO_MORE, ORDERS), prompt=prompt, title="React again?")


def threat(board: Board, pending: Cast) -> str:
    """What a declared ability is about to do."""
    attack, fates = board.settings.abilities[pending.ability], []
    for victim in board.affected(pending.seat, attack, pending.origin, pending.aim):
        damage = board.forecast(pending.seat, attack, victim)
        fatal = ", which is fatal" if board.is_fatal(attack, victim, damage) else ""
        if victim in felled_by_a_critical(board, pending):
            fatal = f", fatal on a critical ({stats.critical_chance(board.fighters[pending.seat])}%)"
        fates.append(board.name(victim) + (f" for {damage} damage{fatal}" if damage else ""))
    where = f" at {NAMES[pending.aim]}" if attack.target == "area" else ""
    return f"{board.name(pending.seat)}'s {attack.name}{where} is about to hit {' and '.join(fates)}."


def answers(board: Board, secrets: Secrets, seat: int) -> Step:
    options = []
    for ability in map(board.settings.abilities.__getitem__, secrets.asked):
        cost = stats.cost(board.settings, board.fighters[seat], ability)
        options.append(
            Option(ability.id, f"React with {ability.name}", cost, price=f"{cost} Will", final=True)
        )
    return Step(tuple(options), prompt="Which reaction?", title="React with what?")


def orders(board: Board, secrets: Secrets, seat: int, rest: Words) -> Step:
    known, me = orderable(board, seat), board.fighters[seat]
    if rest == (POINTS,):
        now = POINTS_ORDERS["always" if secrets.takes_recommended_points else "ask"]
        ways = tuple(Option(order, label, final=True) for order, label in POINTS_ORDERS.items())
        prompt = f"New points can be placed for you as each of your turns starts.\nYour order now: {now}."
        return Step(ways, prompt=prompt, title="Who places your points?")
    if rest:
        ability = known[rest[0]]
        tokens = ("always", *map(str, THRESHOLDS), "ask", "never")
        return Step(
            tuple(Option(order, order_text(order), final=True) for order in tokens),
            prompt=f"Your order for {ability.name} now: {order_text(standing_order(secrets, ability))}.",
            title=f"Use {ability.name} when?",
        )
    held = {ability.id for ability in board.settings.kit(me)} if me.character else set()
    options = [
        Option(card, ability.name, group="" if card in held else "Not in your loadout")
        for card, ability in known.items()
    ]
    options.append(Option(POINTS, "New points"))
    prompt = (
        "Standing orders are private. They say when each REACT is used for you, if your Will can pay for it."
    )
    return Step(
        tuple(sorted(options, key=lambda option: option.group)), prompt=prompt, title="Standing orders"
    )
