"""One Monte Carlo search for every game. It knows only the contract, and imagines whatever is hidden.

A game that has a weaker player of its own lends it as a guide. The search sets the guide's action against
others, has the guide play each on for a round, and asks a judge that it has taught itself how things stand.
Any other game gets a tree search with random playouts. Both count their work, so they repeat exactly.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import hypot
from random import Random
from typing import Any

from engine.core.edition import Edition
from engine.core.game import Advice, Level
from engine.play import tree_search
from engine.play.playout import Guide, Playout

TREE_EFFORT = {Level.EASY: (8, 500), Level.NORMAL: (150, 4000), Level.HARD: (2000, 15_000)}
"""The most playouts, and the most actions in them all, for one decision."""
GUIDED_WORK = {Level.NORMAL: 100, Level.HARD: 300}
"""About how many of the guide's decisions one decision may look through."""
_RANDOM_ACTIONS = 8
_LONGEST_TRIAL = 200
_SHORT_MATCH = 12
"""In turns. A game as short as this is played to its end, which says more than any judge."""
_DOUBT = 1.1
"""Another action replaces the guide's only if it does better by this many standard errors."""


def search(edition: Edition, level: Level, seat: int, table: Any, rng: Random) -> Advice:
    levels, players = list(Level), edition.game.players
    guides = [players[each] for each in reversed(levels[: levels.index(level)]) if each in players]
    if guides:
        return _Improver(edition, guides, seat, table, rng).best(GUIDED_WORK[level])
    words, chance = tree_search.best_action(edition, seat, table, rng, *TREE_EFFORT[level])
    return Advice(words, f"This did best in imagined matches, winning about {chance:.0%} of them.")


@dataclass
class _Rival:
    advice: Advice
    gains: list[float] = field(default_factory=list)
    """In each trial, by how much it bettered the guide's chance of winning."""


@dataclass
class _Improver:
    edition: Edition
    guides: Sequence[Guide]
    """Strongest first."""
    seat: int
    table: Any
    rng: Random

    def best(self, work: int) -> Advice:
        usual, now = self.guides[0](self.edition.rules, self.table, self.rng), self._imagine()
        if not now.status.turn or self.edition.game.is_aside(usual.words):
            return usual
        rivals = self._rivals(usual, now)
        # Successive halving: each round has an equal share of the work, and drops the worse half.
        rounds = len(rivals).bit_length()
        for _ in range(rounds):
            spent = 0
            while spent < work / rounds:
                spent += self._try_all(usual, rivals)
            rivals = sorted(rivals, key=lambda rival: -sum(rival.gains))[: (len(rivals) + 1) // 2]
        is_better = rivals and sum(rivals[0].gains) > _DOUBT * hypot(*rivals[0].gains)
        return rivals[0].advice if is_better else usual

    def _rivals(self, usual: Advice, now: Playout) -> list[_Rival]:
        """Other actions, without those that come to the same turn in another order."""
        rules, seat = self.edition.rules, self.seat
        actions = [
            *(guide(rules, self.table, self.rng).words for guide in self.guides[1:]),
            rules.default_action(now.state, seat),
            *(now.random_action(seat) for _ in range(_RANDOM_ACTIONS)),
        ]
        rivals, ends = [], [self._play_on(now, usual, 1).state]
        for words in dict.fromkeys(each for each in actions if each != usual.words):
            advice = Advice(words, "This did best when the next round was imagined.")
            if (end := self._play_on(now, advice, 1).state) not in ends:
                rivals.append(_Rival(advice))
                ends.append(end)
        return rivals

    def _try_all(self, usual: Advice, rivals: Sequence[_Rival]) -> int:
        """A trial each, with the same cards and dice, lest luck pass for merit. Gives the work done."""
        # Imported here so that only a process that needs a judge pays for NumPy.
        from engine.play.judge import judge_of

        judge, now, seat = judge_of(self.edition, self.guides[0]), self._imagine(), self.seat
        turns = _LONGEST_TRIAL if judge.turns_a_match < _SHORT_MATCH else len(self.edition.game.seats)
        advices = (usual, *(rival.advice for rival in rivals))
        trials = [self._play_on(now, advice, turns) for advice in advices]
        par, *scores = (
            each.result(seat) if each.status.outcome else judge.chance(each.state, seat) for each in trials
        )
        for rival, score in zip(rivals, scores, strict=True):
            rival.gains.append(score - par)
        return sum(trial.work for trial in trials)

    def _imagine(self) -> Playout:
        return Playout.imagined(self.edition, self.table, self.rng)

    def _play_on(self, now: Playout, advice: Advice, turns: int) -> Playout:
        trial = Playout(self.edition, now.state, now.luck)
        trial.play(self.seat, (advice.words, *advice.then))
        while (
            trial.status.waiting_on
            and trial.status.turn < now.status.turn + turns
            and trial.work < _LONGEST_TRIAL
        ):
            trial.follow(self.guides[0])
        return trial
