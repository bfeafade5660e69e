"""From a trial's results to its report.

"Won when used" flatters whatever winners get to play, so a thing is judged by the matches in which chance
gave it to a side, used or not. A verdict must hold at 95% over all the things that are tested together.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from statistics import NormalDist, median

from engine.core.act import Tally
from engine.core.game import Game
from engine.core.packs.schema import Change
from engine.play.trial.playing import Result, Unfinished
from engine.play.trial.report import Length, Median, Rate, Report, Share, Thing, Verdict

FEWEST = 10
"""Matches, below which nothing is judged."""
_SURELY_OFF, _SEEMINGLY_OFF = 0.05, 0.10
"""From an even chance. The standard games' own decks and characters are up to about 7 points off."""
_SHORTER, _LONGER = 3, 2
"""Times the standard length. A quicker game is often what a pack is for."""
_MANY_DRAWS = 0.1
_HARDLY_EVER, _NOW_AND_THEN = 0.03, 0.2
_BEFORE_SUSPECTS, _MOST_SUSPECTS = 30, 3

_Key = tuple[str, str, str]
"""A lot's `key`."""


def judge(
    game: Game,
    changes: Sequence[Change],
    attempts: Sequence[Result | Unfinished],
    standard_attempts: Sequence[Result | Unfinished],
    stuck: bool = False,
) -> Report:
    pack, standard = ([r for r in each if isinstance(r, Result)] for each in (attempts, standard_attempts))
    crashed = sum(isinstance(each, Unfinished) and bool(each.traceback) for each in attempts)
    slow = len(attempts) - len(pack) - crashed
    ran_on = sum(result.ran_on for result in pack)
    if len(pack) < FEWEST:
        return Report(len(pack), ran_on=ran_on, slow=slow, crashed=crashed, stuck=stuck)
    unjudged = {each.key for each in game.packs.sections if not each.judged} if game.packs else set()
    own = [c.name for c in changes if c.id and c.kind != "left out" and c.section not in unjudged]
    things = _things(game, pack, set(own))
    tried = {thing.name for thing in things if was_tried(thing)}
    usual = [result for result in pack if not result.suspect]
    return Report(
        len(pack),
        side=_side(game, usual, standard),
        sides_alike=not game.sides[0].name,
        length=_length(game, usual, standard),
        draws=_draws(usual, standard),
        endings=tuple(_endings(usual, standard)),
        vanished=tuple(_vanished(game, usual, standard)),
        things=things,
        untried=tuple(name for name in own if name not in tried),
        ran_on=ran_on,
        slow=slow,
        crashed=crashed,
        stuck=stuck,
    )


def was_tried(thing: Thing) -> bool:
    """In enough matches to be told of."""
    return thing.won.of >= FEWEST or bool(thing.verdict)


def suspects(report: Report) -> tuple[str, ...]:
    """The pack's own things that look most likely to deserve an alarm, and do not clearly have one yet."""
    if report.matches < _BEFORE_SUSPECTS:
        return ()
    z = _z(len(report.things)) + 0.5
    doubts = sorted(((_doubt(thing, z), thing.name) for thing in report.things if thing.own), reverse=True)
    names = dict.fromkeys(name for doubt, name in doubts if doubt > _SEEMINGLY_OFF + 0.02)
    return tuple(names)[:_MOST_SUSPECTS]


def _doubt(thing: Thing, z: float) -> float:
    """How far from an even chance it could well be; 0 once that is settled."""
    if _uneven(thing.won, z) or thing.unused:
        return 0
    if thing.used and thing.used.of > 2 and thing.used.share <= _HARDLY_EVER:
        return 0.4
    lead = _smoothed(thing.won) - 0.5
    return (lead if thing.used else abs(lead)) + 0.5 / sqrt(thing.won.of + 2)


def _z(tests: float) -> float:
    """Bonferroni's: the width at which so many intervals all hold, 95 times in 100."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, tests))


def _rate(results: Sequence[Result], holds: Callable[[Result], bool]) -> Rate:
    return Rate(sum(map(holds, results)), len(results))


def _smoothed(rate: Rate) -> float:
    return (rate.count + 1) / (rate.of + 2)


def _gap(one: Rate, other: Rate) -> float:
    """By how many standard errors the first is the higher."""
    if not (one.of and other.of):
        return 0
    pooled = _smoothed(Rate(one.count + other.count, one.of + other.of))
    return (one.share - other.share) / sqrt(pooled * (1 - pooled) * (1 / one.of + 1 / other.of))


def _uneven(won: Rate, z: float) -> Verdict:
    low, high = won.interval(z)
    if won.of < FEWEST or abs(won.share - 0.5) < _SEEMINGLY_OFF:
        return ""
    return "high" if low > 0.5 + _SURELY_OFF else "low" if high < 0.5 - _SURELY_OFF else ""


def _side(game: Game, pack: Sequence[Result], standard: Sequence[Result]) -> Share | None:
    first, seating = game.sides[0], game.packs.seating if game.packs else None

    def won(result: Result) -> bool:
        if seating is None:
            return first.seats[0] in result.winners
        return any(Tally(seating.category, seating.subject, s) in result.tallies for s in result.winners)

    name = seating.name if seating else first.name
    if seating is None:
        # A card that nobody chose may cost one side more than the other.
        pack = [result for result in pack if not any(lot.used_as for lot in result.lots)]
    ours, theirs = (_rate([r for r in results if r.winners], won) for results in (pack, standard))
    verdict = _uneven(ours, _z(1))
    is_the_packs_doing = _gap(ours, theirs) * (1 if verdict == "high" else -1) > _z(1)
    return Share(name, ours, theirs, verdict if is_the_packs_doing else "") if name and ours.of else None


def _median(results: Sequence[Result]) -> Median:
    rounds = sorted(result.rounds for result in results)
    outside = max(0, ceil((len(rounds) - _z(1) * sqrt(len(rounds))) / 2) - 1)
    return Median(median(rounds), rounds[outside], rounds[-1 - outside])


def _length(game: Game, pack: Sequence[Result], standard: Sequence[Result]) -> Length:
    ours = _median(pack)
    if len(standard) < FEWEST:
        return Length(game.round_word, ours, None)
    theirs = _median(standard)
    is_long, is_short = ours.low > _LONGER * theirs.high, _SHORTER * ours.high < theirs.low
    return Length(game.round_word, ours, theirs, "high" if is_long else "low" if is_short else "")


def _draws(pack: Sequence[Result], standard: Sequence[Result]) -> Share:
    ours, theirs = (_rate(results, lambda result: not result.winners) for results in (pack, standard))
    too_many = ours.interval()[0] > _MANY_DRAWS and _gap(ours, theirs) > _z(1)
    return Share("Drawn", ours, theirs, "high" if too_many else "")


def _endings(pack: Sequence[Result], standard: Sequence[Result]) -> Iterator[Share]:
    ours, theirs = (Counter(r.way for r in results if r.winners) for results in (pack, standard))
    for way, count in ours.most_common():
        share = Share(way, Rate(count, len(pack)), Rate(theirs[way], len(standard)))
        if _gap(share.pack, share.standard) > _z(len(ours)) + 1:
            yield share


def _vanished(game: Game, pack: Sequence[Result], standard: Sequence[Result]) -> Iterator[Share]:
    phrases = game.packs.watched if game.packs else {}
    ours, theirs = (
        Counter(
            key for r in results for key in {(t.category, t.subject) for t in r.tallies} if key[0] in phrases
        )
        for results in (pack, standard)
    )
    z = _z(len(theirs))
    for category, subject in sorted(theirs, key=lambda key: (-theirs[key], key)):
        now, usual = Rate(ours[category, subject], len(pack)), Rate(theirs[category, subject], len(standard))
        if _hardly_ever(now, z) and usual.interval(z)[0] > _NOW_AND_THEN:
            yield Share(phrases[category].format(subject), now, usual, "low")


def _hardly_ever(rate: Rate, z: float) -> bool:
    return rate.share <= _HARDLY_EVER and rate.interval(z)[1] < _NOW_AND_THEN


def _things(game: Game, pack: Sequence[Result], own: set[str]) -> tuple[Thing, ...]:
    lots = {lot.key: lot for result in pack for lot in result.lots}
    # A thing can pass only one edge of the fair range by luck, so each test is one-sided.
    z, uses = _z(len(lots) / 2), defaultdict[_Key, list[bool]](list)
    for result in pack:
        for lot in result.lots:
            if lot.used_as and lot.seat is not None:
                uses[lot.key].append(Tally(lot.used_as, lot.name, lot.seat) in result.tallies)
    wins = _wins(game, pack, z)
    things = []
    for key, lot in sorted(lots.items()):
        won, verdict = wins.get(key, (Rate(), ""))
        used = Rate(sum(uses[key]), len(uses[key])) if key in uses else None
        if lot.used_as and verdict == "low":
            verdict = ""  # Nobody has to take a weak card, and a fair one loses when it is forced on a seat.
        unused = used is not None and _hardly_ever(used, z)
        things.append(
            Thing(
                lot.kind, lot.name, won, lot.name in own, lot.seat is None, used, verdict, unused, lot.holder
            )
        )
    return tuple(things)


class _Match:
    """One that was won, with the side that alone had each thing. A shared thing is the first side's."""

    def __init__(self, game: Game, result: Result) -> None:
        first = game.sides[0].seats
        self.first_won = first[0] in result.winners
        sides = defaultdict[_Key, set[bool]](set)
        for lot in result.lots:
            sides[lot.key].add(lot.seat is None or lot.seat in first)
        self.things = set(sides)
        self.with_first = {key: True in held for key, held in sides.items() if len(held) == 1}


def _wins(game: Game, pack: Sequence[Result], z: float) -> dict[_Key, tuple[Rate, Verdict]]:
    """The plainest outlier is found first, and the rest are judged without its matches.

    Otherwise one broken thing would make its partners look strong, and its opponents weak.
    """
    matches = [_Match(game, result) for result in pack if result.winners]
    found: dict[_Key, tuple[Rate, Verdict]] = {}
    while True:
        measured = {key: _measure(key, matches) for key in sorted({k for m in matches for k in m.with_first})}
        outliers = {
            key: abs(lead)
            for key, (won, lead) in measured.items()
            if _uneven(won, z) and lead * (1 if won.share > 0.5 else -1) > _z(1)
        }
        if not outliers:
            return {key: (won, "") for key, (won, _) in measured.items()} | found
        plainest = max(outliers, key=outliers.__getitem__)
        found[plainest] = measured[plainest][0], _uneven(measured[plainest][0], z)
        matches = [match for match in matches if plainest not in match.with_first]


def _measure(key: _Key, matches: Sequence[_Match]) -> tuple[Rate, float]:
    """Its wins; and by how many standard errors they lead what the same sides win without it."""
    held = [(match.with_first[key], match.first_won) for match in matches if key in match.with_first]
    without = [match.first_won for match in matches if key not in match.things]
    won = Rate(sum(is_first == first_won for is_first, first_won in held), len(held))
    lean = sum(1 if is_first else -1 for is_first, _ in held) / len(held)
    expected = 0.5 + lean * (_smoothed(Rate(sum(without), len(without))) - 0.5)
    return won, (won.share - expected) / (0.5 * sqrt(1 / len(held) + lean * lean / (len(without) + 2)))
