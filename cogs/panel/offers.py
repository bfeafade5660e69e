"""An option as a person is shown it: on a button, in a menu or in words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cogs.ui.screen import MAX_LABEL, clip, length
from engine.core.contract import Forecast, Option, Place, Words
from engine.core.view import View
from engine.core.words import percent

_SHORTEST_NAME = 12


@dataclass(frozen=True)
class Offer:
    view: View[Any]
    seat: int
    before: Words
    """The words of the step that offers it."""
    option: Option

    @property
    def words(self) -> Words:
        return (*self.before, self.option.token) if self.option.token else self.before

    @property
    def plays(self) -> bool:
        return self.option.final or not self.option.token

    @cached_property
    def forecast(self) -> Forecast:
        return self.view.rules.forecast(self.view.table, self.seat, self.before, self.option)

    @property
    def figures(self) -> list[str]:
        odds = self.option.odds
        return list(filter(None, (self.option.price, "" if odds is None else percent(float(odds)))))

    @cached_property
    def label(self) -> str:
        """For its button. The name gives way to the price, which is never cut."""
        tail = "".join(f" · {part}" for part in (*self.figures, self._remark) if part)
        return clip(self.option.label, max(MAX_LABEL - length(tail), _SHORTEST_NAME)) + tail

    @property
    def question(self) -> str:
        """What to ask before its button plays it. A warning that the button has no room for is asked."""
        forecast = self.forecast
        if forecast.question or self._remark or not forecast.warning:
            return forecast.question
        return f"{sentence(forecast.warning)} Go ahead?"

    @property
    def detail(self) -> str:
        """All that is known of it. A phone cuts the end off, so the note comes last."""
        forecast = self.forecast
        return " · ".join(filter(None, (*self.figures, forecast.warning, forecast.note or forecast.gist)))

    @cached_property
    def _remark(self) -> str:
        if self.option.place is Place.END:
            return ""  # The footer has no room, and should not shift.
        forecast = self.forecast
        remark = forecast.gist or (forecast.warning if self.plays and not forecast.question else "")
        fits = length(" · ".join((self.option.label, *self.figures, remark))) <= MAX_LABEL
        return remark if fits else ""


def sentence(phrase: str) -> str:
    return f"{phrase[:1].upper()}{phrase[1:].removesuffix('.')}." if phrase else ""
