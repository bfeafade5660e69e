"""The few ways that an action can turn out, with their chances, for a search that does not sample dice."""

from itertools import cycle

from msgspec.structs import replace

from engine.core.act import Act
from engine.core.contract import Words
from engine.core.dice import ScriptedDice
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules.compounds.play import play
from engine.soul_gems.rules.events import Attacked, Moved, Summoned
from engine.soul_gems.rules.state import State
from engine.soul_gems.tree.steps import choices

_HITS = (10, 1)
"""A lucky 10; or against the King, where that is rolled again, a roll of 10."""
_MISSES = (9,)
_TYPICAL = {"repair": (1, 3, 5), "break": (6, 3, 3)}
_AVERAGE_PRODUCT = (3, 3, 5)


def _rolling(faces: tuple[int, ...]) -> Act:
    return Act(ScriptedDice(cycle(faces)))


def outcomes(state: State, words: Words, settings: Settings) -> list[tuple[float, State]]:
    """A fight is won or lost; any other roll is given a typical result."""
    if words[0] not in ("attack", "assault", "steal"):
        return [(1.0, play(state, words, settings, _rolling(_TYPICAL.get(words[0], _AVERAGE_PRODUCT))))]
    commit = choices(state, words, settings).commit
    assert commit is not None and commit.odds is not None and commit.cost is not None
    chance, act = float(commit.odds), _rolling(_HITS)
    won = play(state, words, settings, act)
    if words[-1].startswith("max="):
        spent = sum(e.sp + e.lp for e in act.events if isinstance(e, Attacked | Moved | Summoned))
        # The misses before a success use about half of a tight cap, and less of a generous one.
        won = _poorer(won, round((commit.cost - spent) * (2 - chance) / 4))
    if chance == 1:
        return [(1.0, won)]
    return [(chance, won), (1 - chance, play(state, words, settings, _rolling(_MISSES)))]


def _poorer(state: State, amount: int) -> State:
    me = state.me
    sp = min(amount, me.sp)
    return replace(state, guardians=state.seated(replace(me, sp=me.sp - sp, lp=max(0, me.lp - amount + sp))))
