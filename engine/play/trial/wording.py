"""A trial's report in a few short lines, alarms first. It is plain text, and holds the pack's own names."""

from collections.abc import Iterator, Sequence
from math import ceil

from engine.play.trial.judging import FEWEST, was_tried
from engine.play.trial.report import Median, Rate, Report, Share, Thing

ALARM = "⚠ "
_MOST_LINES = 8
_MOST_NAMED = 3
_ROOM = 90
"""For a list, in characters: about two lines of a phone."""


def findings(report: Report) -> list[str]:
    lines = [*_troubles(report), *_outliers(report), *_own(report), *_figures(report), *_the_rest(report)]
    lines.sort(key=lambda line: not line.startswith(ALARM))
    return [_heading(report), *lines[: _MOST_LINES - 1]]


def each_thing(report: Report) -> list[str]:
    """A line for everything that the pack adds or changes, the strongest first."""
    own = [thing for thing in report.things if thing.own and was_tried(thing)]
    own.sort(key=lambda thing: (thing.shared, -thing.won.share))
    lines = [_won(report, t) + (f", used in {t.used.share:.0%}" if t.used else "") for t in own]
    return lines + [f"{name}: too few matches" for name in report.untried]


def _heading(report: Report) -> str:
    if not report.matches:
        return "No simulated match was finished."
    if report.matches < FEWEST:
        return f"{_matches(report.matches, 'simulated ')}: too few to judge balance by."
    return f"{_matches(report.matches, 'simulated ')}, with 95% ranges. People may play differently."


def _troubles(report: Report) -> Iterator[str]:
    if report.crashed:
        yield f"{ALARM}{_matches(report.crashed)} crashed. That is Longtable's fault: please report it."
    if report.stuck:
        yield f"{ALARM}The trial was cut short: the computer got stuck, or its host is very busy."
    if report.slow:
        yield f"{ALARM}{_matches(report.slow)} took the computer too long to finish."
    if report.ran_on:
        yield f"{ALARM}In {_matches(report.ran_on)} a turn would not end. Is something free to repeat?"


def _outliers(report: Report) -> Iterator[str]:
    things = sorted(report.things, key=_oddness, reverse=True)
    lists = {
        "Wins too much": [_won(report, t) for t in things if t.verdict == "high" and not t.shared],
        "Wins too little": [_won(report, t) for t in things if t.verdict == "low" and not t.shared],
        "One-sided": [_won(report, t) for t in things if t.verdict and t.shared],
        "Hardly ever used": [
            *(f"{t.label}, in {t.used.count} of {t.used.of}" for t in things if t.unused and t.used),
            *(
                f"{each.name}, in {each.pack.count} of {each.pack.of} (standard {each.standard.share:.0%})"
                for each in report.vanished
            ),
        ],
    }
    yield from (f"{ALARM}{title}: {_some(entries)}." for title, entries in lists.items() if entries)


def _figures(report: Report) -> Iterator[str]:
    if side := report.side:
        shared = next((thing.kind for thing in report.things if thing.shared and thing.own), "")
        over = f"Over all {shared}s, " if shared else ""
        yield f"{ALARM if side.verdict else ''}{over}{side.name} won {_beside_standard(side)}."
    if length := report.length:
        lead = {"": "Usual length", "high": f"{ALARM}Very long", "low": f"{ALARM}Very short"}[length.verdict]
        standard = f"; standard {_median(length.standard)}" if length.standard else ""
        unit = length.unit if length.pack.value == 1 else f"{length.unit}s"
        yield f"{lead}: {_median(length.pack, f' {unit}')}{standard}."
    if report.draws and report.draws.verdict:
        yield f"{ALARM}Nobody won {_beside_standard(report.draws)}."
    # Where sides differ, each has its own way of winning, and the sides' figure has told of it.
    for ending in report.endings[:1] if report.sides_alike else ():
        yield f"Ended by {ending.name}: {_beside_standard(ending)}."


def _unremarkable(report: Report) -> list[Thing]:
    return [t for t in report.things if t.won.of >= FEWEST and not (t.verdict or t.unused)]


def _own(report: Report) -> Iterator[str]:
    """Those that are most surely strong come first."""
    if own := sorted((t for t in _unremarkable(report) if t.own), key=lambda t: -t.won.interval()[0]):
        yield f"Win rates: {_some([_won(report, thing) for thing in own])}."


def _the_rest(report: Report) -> Iterator[str]:
    measured = _unremarkable(report)
    # Where sides are alike, what tells them apart is what each brought.
    brought = sorted((t for t in measured if t.used is None and not t.shared), key=lambda t: t.won.share)
    if (
        report.sides_alike
        and len(brought) > 1
        and not any(t.verdict for t in report.things if t.used is None)
    ):
        yield f"Best {brought[-1].kind}, perhaps by luck: {_won(report, brought[-1])}."
    if report.untried:
        yield f"Too few matches to judge: {_some(report.untried)}."


def _oddness(thing: Thing) -> float:
    """How far from an even chance it surely is."""
    low, high = thing.won.interval()
    return max(low - 0.5, 0.5 - high)


def _some(entries: Sequence[str]) -> str:
    shown = list(entries[:_MOST_NAMED])
    while len(shown) > 1 and len("; ".join(shown)) > _ROOM:
        shown.pop()
    return "; ".join(
        [*shown, f"and {len(entries) - len(shown)} more"] if len(shown) < len(entries) else shown
    )


def _matches(count: int, adjective: str = "") -> str:
    return f"{count:,} {adjective}{'match' if count == 1 else 'matches'}"


def _won(report: Report, thing: Thing) -> str:
    side = report.side.name if report.side else "The first side"
    return f"{f'{side} on ' if thing.shared else ''}{thing.label} {_percent(thing.won)}"


def _percent(rate: Rate) -> str:
    low, high = rate.interval()
    return f"{rate.share:.0%} ({100 * low:.0f}–{100 * high:.0f})"


def _beside_standard(share: Share) -> str:
    standard = f"; standard {_percent(share.standard)}" if share.standard.of >= FEWEST else ""
    return f"{_percent(share.pack)}{standard}"


def _median(median: Median, unit: str = "") -> str:
    """Not as a range, which would be taken for the shortest match and the longest."""
    doubt = ceil(max(median.value - median.low, median.high - median.value))
    return f"{median.value:g}{f' ± {doubt}' if doubt else ''}{unit}"
