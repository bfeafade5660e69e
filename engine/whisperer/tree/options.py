"""Options with their forecasts beside them, and the lists of targets that several steps share."""

from collections.abc import Callable
from functools import partial

from engine.core.contract import LateOption, Option
from engine.whisperer.cards import Ability
from engine.whisperer.field import Field
from engine.whisperer.forecast import DRAWS, LOSES, Forecast
from engine.whisperer.state import OPPONENT

_LINE = 66
"""Room for a label, its price and its warning. Costs that do not fit lead the note."""


def option(
    token: str,
    label: str,
    foresee: Callable[[], Forecast],
    cost: int | None = None,
    price: str = "",
    *,
    final: bool = True,
    text: str = "",
    group: str = "",
) -> Option:
    whole = partial(_foreseen, token, label, foresee, cost, price, final, text, group)
    return LateOption(token, label, cost, None, price, final, group=group, foresee=whole)


def _foreseen(
    token: str,
    label: str,
    foresee: Callable[[], Forecast],
    cost: int | None,
    price: str,
    final: bool,
    text: str,
    group: str,
) -> Option:
    foreseen = foresee()
    costs, note = foreseen.costs, ", ".join(foreseen.results)
    warning = ", ".join(costs)
    if costs and len(label) + len(price) + len(warning) > _LINE:
        shown = len(costs) - 1
        while len(label + price + ", ".join(costs[:shown])) > _LINE and shown:
            shown -= 1
        warning, note = ", ".join(costs[:shown]), ", ".join((*costs[shown:], *foreseen.results))
    note = f"{note[0].upper()}{note[1:]}. {text}".rstrip() if note else text
    confirm = f"This {costs[0]}. Do it anyway?" if final and costs and costs[0] in (LOSES, DRAWS) else ""
    return Option(token, label, cost, None, price, final, warning, note, group, confirm=confirm)


def opponent_label(field: Field) -> str:
    return f"Opponent ({field.state.sides[1 - field.seat].life} life)"


def labelled_targets(field: Field, ability: Ability, source: int = 0) -> list[tuple[str, str, int]]:
    """The token, label and target of all that an ability may be aimed at."""
    souls = {soul.piece.uid: soul for soul in (field.own if ability.aim == "own-soul" else field.enemies)}
    found = []
    for token, uid in field.target_tokens(field.aims(ability, source)).items():
        if soul := souls.get(uid):
            found.append((token, soul.label, uid))
        else:
            found.append((token, opponent_label(field) if uid == OPPONENT else field.cards[token].name, uid))
    return found
