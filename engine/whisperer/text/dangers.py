"""Danger in words. A figure is a ceiling only where every line was followed, and never covers a hand."""

from engine.core.contract import player
from engine.core.words import counted
from engine.whisperer.rules.actions import Action, Play
from engine.whisperer.rules.danger import Danger, danger
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.state import MAX_HAND


def alarm(field: Field, action: Action | None) -> str:
    found = danger(field, action)
    if found is None or not found.may_be_lethal:
        return ""
    if found.is_lethal:
        return f"{_causes(field, 'Their')} can take {found.taken}, and you have {found.life} life."
    if found.attack >= found.life:
        return (
            f"Their souls can deal {found.attack} if a card clears the way, and you have {found.life} life."
        )
    return f"You have {found.life} life: the right cards in their hand could take it all."


def dangers(field: Field, action: Action | None) -> list[str]:
    found = danger(field, action)
    return [*_life(field, found), *_next_draw(field, action)] if found else []


def _causes(field: Field, whose: str) -> str:
    return f"{whose} cards in play" if field.side.deck else f"{whose} cards in play and your empty deck"


def _life(field: Field, found: Danger) -> list[str]:
    whose, lines = f"{player(1 - field.seat)}'s", []
    if found.taken > (0 if field.side.deck or found.is_lethal else field.side.fatigue + 1):
        amount = f"up to {found.taken}" if found.is_ceiling else f"{found.taken} or more"
        verdict = ": enough to win" if found.is_lethal else ""
        lines.append(f"{_causes(field, whose)} can take {amount} of your {found.life} life{verdict}.")
    if found.attack > found.taken:
        lines.append(f"{whose} souls have {found.attack} attack in all, should a card clear their way.")
    if found.held and not found.is_lethal and (lines or found.may_be_lethal):
        effect = "could take all the rest" if found.may_be_lethal else "could do more"
        lines.append(f"They will hold {counted(found.held, 'card')}, which {effect}.")
    return lines


def _next_draw(field: Field, action: Action | None) -> list[str]:
    if not field.side.deck:
        return [f"Your deck is empty: your next draw costs {field.side.fatigue + 1} life."]
    if len(field.side.hand) >= MAX_HAND and not isinstance(action, Play):
        return ["Your hand is full: your next draw would go to the graveyard."]
    return []
