"""What stands beside each option: what would come of it, and what it would cost."""

from engine.core.contract import Forecast, Option, Words
from engine.whisperer.content.cards import Card
from engine.whisperer.rules import checks
from engine.whisperer.rules.actions import Action, Aim, Attack, Charge, Play, Use
from engine.whisperer.rules.field import Field
from engine.whisperer.text.card_text import ability_text, facts, rules_text
from engine.whisperer.text.consequences import (
    DRAWS,
    LOSES,
    WINS,
    Consequences,
    consequences,
    idle_text,
    play_costs,
)

_LINE = 66
"""Room for a label, its price and its warning. Costs that do not fit lead the note."""


def forecast(field: Field, words: Words, option: Option) -> Forecast:
    if not field.state.turn:
        return Forecast(note=_set_up_note(field, words, option.token))
    if not words:
        return _at_the_root(field, option.token)
    chosen = (*words, option.token) if option.token else words
    if not option.final:
        return _on_the_way(field, chosen, option)
    action = checks.read_action(field, chosen)
    text = ""
    if isinstance(action, Charge) and len(action.team) == 1:
        action = Attack(action.team[0], action.defender)
        text = f"With {action.attacker.label}." if len(words) == 1 else ""
    elif words in (("play",), ("use",)):
        text = _card_note(field, field.cards[option.token.partition(":")[0]])
    found = consequences(field, action)
    return _fitted(option, found, text, _gist(action, found))


def _set_up_note(field: Field, words: Words, token: str) -> str:
    if words == ("deck",):
        return next((each.blurb for each in field.settings.content.starters if each.id == token), "")
    return facts(field.cards[token.partition(":")[0]]) if words[:1] == ("mulligan",) and token else ""


def _at_the_root(field: Field, verb: str) -> Forecast:
    if verb == "aim":
        entry, ability = field.waiting()
        return Forecast(note=ability_text(field.settings.content, field.cards[entry.card], ability))
    if verb != "end":
        return Forecast()
    left = {"play a card": field.can_play(), "attack": field.attackers(), "use a constant": field.usable()}
    undone = next((what for what, possible in left.items() if possible), "")
    if not undone:
        return Forecast()
    is_idle = not field.state.plays and not any(piece.used for piece in field.state.pieces)
    question = "You have done nothing this turn. End it anyway?" if is_idle else ""
    return Forecast(warning=f"you can still {undone}", question=question)


def _on_the_way(field: Field, chosen: Words, option: Option) -> Forecast:
    """For an option that more must follow."""
    match chosen:
        case ("use", card):
            return Forecast(note=_card_note(field, field.cards[card]))
        case ("charge", target):
            defender = checks.read_defender(field, target)
            blows = sum(soul.attack * soul.attacks_left for soul in field.attackers())
            return Forecast(
                note=f"{defender.card.name} is {defender.stats}. Your souls can deal {blows} in all."
            )
        case ("play", token):
            play = checks.read_play(field, token)
            costs = [*_needs_battlefield(field, play.card), *idle_text(field, play), *play_costs(field, play)]
            return _fitted(option, Consequences(costs, []), _card_note(field, play.card))
        case ("play", token, *rest):
            return _before_paying(field, checks.read_play(field, token).card, rest)
    return Forecast()


def _before_paying(field: Field, card: Card, rest: list[str]) -> Forecast:
    """For the target of a card that takes souls, or for one of those souls."""
    if card.on_play and len(rest) == 1 and field.aims(card.on_play):
        harms = any(each.do in ("damage", "destroy") for each in card.on_play.effects if each.to == "target")
        is_safe = harms and any(soul.in_stasis and soul.piece.mark == rest[0] for soul in field.enemies)
        note = ability_text(field.settings.content, card, card.on_play)
        return Forecast(note=note, warning="safe in Stasis" if is_safe else "")
    offering = field.offerings(card)[rest[-1]]
    warning = "leaves the battlefield" if offering.piece else ""
    return Forecast(note=f"Counts for {offering.card.cost}.", warning=warning)


def _needs_battlefield(field: Field, card: Card) -> list[str]:
    buried = tuple(each for each in field.offerings(card).values() if each.piece is None)
    return ["a soul must leave your battlefield"] if checks.offering_shortfall(field, card, buried) else []


def _card_note(field: Field, card: Card) -> str:
    kind = f"{card.attack}/{card.health} soul" if card.kind == "soul" else card.kind.title()
    return f"{kind}. {rules_text(field.settings.content, card)}".strip()


def _gist(action: Action, found: Consequences) -> str:
    """It stands on the button in place of the warning, so it holds every cost as well."""
    if WINS in found.results and not any(cost.endswith("the match") for cost in found.costs):
        return "wins"
    kills = sum(result.startswith(("destroys", "vanquishes")) for result in found.results)
    if isinstance(action, Attack) and kills == 1 and found.costs == [f"{action.attacker.mark} falls"]:
        return "both fall"
    target = action.defender if isinstance(action, Attack | Charge) else None
    dealt = [
        result.removesuffix(" to the opponent") for result in found.results if result.startswith("deals")
    ]
    if kills:
        is_aimed = target or (isinstance(action, Play | Use | Aim) and action.target > 0)
        dealt = ["kills it" if kills == 1 and is_aimed else f"kills {kills}"]
    elif target:
        changed = f"{target.mark} becomes "
        dealt = [
            f"leaves {result.removeprefix(changed)}" for result in found.results if result.startswith(changed)
        ]
    return ", ".join([*dealt, *found.costs]) if dealt else ""


def _fitted(option: Option, found: Consequences, text: str, gist: str = "") -> Forecast:
    costs, shown = found.costs, len(found.costs)
    while shown and len(option.label + option.price + ", ".join(costs[:shown])) > _LINE:
        shown -= 1
    note = ", ".join((*costs[shown:], *found.results))
    note = f"{note[0].upper()}{note[1:]}. {text}".rstrip() if note else text
    is_fatal = option.final and costs and costs[0] in (LOSES, DRAWS)
    return Forecast(
        gist, note, ", ".join(costs[:shown]), f"This {costs[0]}. Do it anyway?" if is_fatal else ""
    )
