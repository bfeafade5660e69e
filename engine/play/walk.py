"""Moving about the tree of choices as a player would."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from engine.core.contract import IllegalAction, Option, Place, Step, Words
from engine.match import Match


def step_at(match: Match, seat: int, words: Words) -> Step:
    """The step as the panel lists it. An aside has a button of its own instead."""
    step, game = match.choices(seat, words), match.edition.game
    if words or game.aside is None:
        return step
    return replace(step, options=tuple(option for option in step.options if option.token != game.aside.verb))


def onward(match: Match, seat: int, words: Words) -> tuple[Words, Step]:
    """The first step from `words` that offers a real choice. Nothing is ever committed on the way."""
    step = step_at(match, seat, words)
    while _is_a_formality(step):
        words = (*words, step.options[0].token)
        step = step_at(match, seat, words)
    return words, step


def back(match: Match, seat: int, words: Words) -> Words | None:
    """The last real choice before `words`, if there was one."""
    for length in reversed(range(len(words))):
        with suppress(IllegalAction):
            if not _is_a_formality(step_at(match, seat, words[:length])):
                return words[:length]
    return () if match.edition.game.is_aside(words) else None


def trail(match: Match, seat: int, words: Words) -> list[Option]:
    """The option that each word chose. A free value stands for itself."""
    chosen = []
    for length, token in enumerate(words):
        options = match.choices(seat, words[:length]).options
        chosen.append(next((option for option in options if option.token == token), Option(token, token)))
    return chosen


def labels(match: Match, seat: int, words: Words) -> list[str]:
    """What is pressed for these words, bar an unfolded step and one whose label the last repeats."""
    *way, last = trail(match, seat, words)
    pressed = (option.label for option in way if option.place is not Place.UNFOLDED)
    return [*(label for label in pressed if not last.label.startswith(label)), last.label]


def in_listed_order(step: Step, tokens: Iterable[str]) -> Words:
    place = {option.token: number for number, option in enumerate(step.options)}
    return tuple(sorted(tokens, key=lambda token: place.get(token, len(place))))


def _is_a_formality(step: Step) -> bool:
    return len(step.options) == 1 and not (step.complete or step.saved or step.options[0].final)
