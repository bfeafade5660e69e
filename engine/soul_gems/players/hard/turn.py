"""Planning a turn as far as its next roll of the dice, by the judge's opinion of each way to end it."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from engine.soul_gems.content.board import (
    EMPTY,
    NAMES,
    WORD,
    coloured,
    named,
    squares_in,
    squares_of,
    steps_to_promote,
)
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.hard import supposed
from engine.soul_gems.players.hard.ending import best_ending, end_turn, retreated, rough_chance
from engine.soul_gems.players.hard.judge import Judge
from engine.soul_gems.players.hard.raids import Raid, promising
from engine.soul_gems.players.hard.refuges import can_move
from engine.soul_gems.players.hard.reply import Replies
from engine.soul_gems.players.hard.summons import Summons, best_summons
from engine.soul_gems.players.normal import launch
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.compounds.batches import move_words
from engine.soul_gems.rules.danger import king_assault
from engine.soul_gems.rules.race import turns_to_win
from engine.soul_gems.rules.search.offer import offer_for
from engine.soul_gems.rules.state import MAIN_1, UPKEEP, State

_RAIDS, _FEWER_RAIDS = 8, 4
_MOST_FOLLOWERS = 2
_LIKELY_WIN, _SURE_WIN = 0.6, 0.98
_RACE_ENDING = 3
_SUMMONS, _FINAL_RAIDS, _FINALISTS = 3, 2, 4
_CLOSE, _TRUST = 0.04, 0.6
"""A reply decides only between ways this close, and counts for this share: the opponent may see more."""


class _Way(Struct, frozen=True):
    """To go on with the turn."""

    chance: float
    ends: tuple[tuple[float, State], ...]
    """The positions in which the turn could end, each with its likelihood."""
    drafted: Callable[[], Draft]


def plan_turn(state: State, judge: Judge, hasty: bool = False) -> Draft:
    """A hasty plan weighs fewer ways and no replies. It is several times as quick, for training."""
    draft = Draft(state, judge.settings)
    if _wins(draft) or (state.phase == UPKEEP and _tends_gems(draft, judge)):
        return draft
    raids = 1 if hasty else _FINAL_RAIDS
    ways = [*_ways(state, (), judge, raids)]
    for summons in best_summons(state, judge, 1 if hasty else _SUMMONS) if state.phase == UPKEEP else ():
        ways += _ways(state, summons, judge, raids)
    ways.sort(key=lambda way: -way.chance)
    close = [way for way in ways[: 1 if hasty else _FINALISTS] if way.chance >= ways[0].chance - _CLOSE]
    return (_best_answered(close, Replies(judge)) if len(close) > 1 else ways[0]).drafted()


def _best_answered(ways: list[_Way], replies: Replies) -> _Way:
    def chance(way: _Way) -> float:
        return way.chance + _TRUST * sum(p * replies.surprise(end) for p, end in way.ends)

    return max((way for way in ways if not replies.exhausted), key=chance)


def _wins(draft: Draft) -> bool:
    """Add a Pass or an assault that all but ends the match. The judge cannot tell such odds from its own."""
    state, settings = draft.state, draft.settings
    if state.phase == UPKEEP and supposed.passed(state, settings).winner is not None:
        return draft.add(f"Passing takes you to {settings.numbers.winning_lp} LP, which wins.", "pass")
    assault = king_assault(state, settings)
    return assault is not None and assault.chance >= _SURE_WIN and launch(draft, assault, state.funds)


def _tends_gems(draft: Draft, judge: Judge) -> bool:
    state, settings = draft.state, draft.settings
    if state.me.broken and turns_to_win(state, state.mover, settings) > _RACE_ENDING:
        assault, why = king_assault(state, settings), "Until your Gem is whole you have no income."
        if not (assault and assault.chance > _LIKELY_WIN) and draft.add(why, "repair"):
            return True
    price = costs.break_cost(state, settings)
    if state.foe.broken or "break" in state.used or price > state.funds:
        return False

    def struck(end: State) -> float:
        cracks = enumerate(supposed.CRACKS)
        return sum(p * judge.estimate(supposed.cracked(end, n, settings)) for n, p in cracks)

    if _outlook(supposed.paying(state, price), judge, struck) <= _outlook(state, judge, judge.estimate):
        return False
    why = f"Their Gem has {state.foe.cracks} of {settings.numbers.cracks_to_break} cracks"
    return draft.add(f"{why}, and a strike is worth its {price}.", "break")


def _outlook(state: State, judge: Judge, weigh: Callable[[State], float]) -> float:
    """A rough chance after the best of a Pass, summons, a retreat and a raid."""
    settings = judge.settings
    chances = [weigh(supposed.passed(state, settings)), weigh(retreated(state, settings))]
    chances += map(weigh, best_summons(state, judge, 1).values())
    for raid in _ranked(promising(state, settings, _FEWER_RAIDS - 1), judge)[:1]:
        chances.append(_expected(raid, lambda end: weigh(retreated(end, settings))))
    return max(chances)


def _ways(state: State, summons: Summons, judge: Judge, raids: int) -> Iterator[_Way]:
    """After these summons: a Pass, a turn with no fight, and the best raids."""
    settings, draft = judge.settings, Draft(state, judge.settings)
    for kind, square in summons:
        draft.add(
            f"A {WORD[kind]} on {NAMES[square]} is worth more than its income.", "summon", kind, NAMES[square]
        )
    summoned = draft.mark()

    def pass_turn() -> Draft:
        draft.return_to(summoned)
        draft.add(f"Passing gains {costs.pass_gain(draft.state, state.mover, settings)} LP.", "pass")
        return draft

    if state.phase == UPKEEP:
        passed = supposed.passed(draft.state, settings)
        yield _Way(judge.checked(passed), ((1, passed),), pass_turn)
    _start_runs(draft, judge)
    ending = best_ending(draft.state, judge)
    if ending.steps or ending.converts or draft.state.phase != UPKEEP:
        yield _Way(ending.chance, ((1, ending.state),), partial(end_turn, draft, ending))
    for raid in _ranked(promising(draft.state, settings, _FEWER_RAIDS if summons else _RAIDS), judge)[:raids]:
        results = (raid.chance, raid.won), (1 - raid.chance, raid.lost)
        endings = [(p, best_ending(result, judge)) for p, result in results if p]
        chance, ends = sum(p * each.chance for p, each in endings), ((p, each.state) for p, each in endings)
        yield _Way(chance, tuple(ends), partial(_raid, draft, raid, judge))


def _expected(raid: Raid, weigh: Callable[[State], float]) -> float:
    return raid.chance * weigh(raid.won) + ((1 - raid.chance) * weigh(raid.lost) if raid.chance < 1 else 0)


def _ranked(raids: list[Raid], judge: Judge) -> list[Raid]:
    return sorted(raids, key=lambda raid: -_expected(raid, partial(rough_chance, judge=judge)))


def _start_runs(draft: Draft, judge: Judge) -> None:
    """Give each pawn that would do best to step twice this turn its first step."""
    settings, pawn, ahead = draft.settings, coloured("P", draft.state.mover), -8 if draft.state.mover else 8
    price = costs.pawn_step(settings)
    for origin in squares_in(squares_of(draft.state.board, pawn)) if draft.state.phase <= MAIN_1 else ():
        state, first, second = draft.state, origin + ahead, origin + 2 * ahead
        is_free = can_move(state, origin) and state.funds >= 2 * price
        if (
            is_free
            and 2 <= steps_to_promote(pawn, origin) <= 4
            and state.board[first] == state.board[second] == EMPTY
        ):
            once = supposed.moved(state, origin, first, price, settings)
            twice = supposed.moved(once, first, second, price, settings)
            if judge.estimate(twice) > max(judge.estimate(once), judge.estimate(state)):
                draft.add(
                    f"The pawn on {NAMES[origin]} makes for promotion.", "move", NAMES[origin], NAMES[first]
                )


def _raid(draft: Draft, raid: Raid, judge: Judge) -> Draft:
    if raid.offer is None:
        _bring_up(draft, raid)
        if not draft.add(raid.why, *raid.words):
            draft.add("Nothing else this turn is worth its price.", "end")
        return draft
    last = raid
    for _ in range(_MOST_FOLLOWERS if draft.state.phase <= MAIN_1 else 0):
        if (follower := _follower(draft, raid, last.won, judge)) is None:
            break
        last = follower
    draft.close(raid.why, *raid.words)
    return draft


def _follower(draft: Draft, first: Raid, won: State, judge: Judge) -> Raid | None:
    """Bring up the pieces for a raid that would pay after the first, since no piece can move in Battle."""
    assert first.offer is not None
    if won.winner is not None:
        return None
    settings, mark, stopping = draft.settings, draft.mark(), rough_chance(won, judge)
    for raid in _ranked(promising(won, settings, _FEWER_RAIDS, steals=False), judge):
        if _expected(raid, partial(rough_chance, judge=judge)) <= stopping:
            break
        if _bring_up(draft, raid) and offer_for(draft.state, first.target, first.offer.parts, settings):
            return raid
        draft.return_to(mark)
    return None


def _bring_up(draft: Draft, raid: Raid) -> bool:
    why = f"It goes after the {named(raid.lost.board, raid.target)}."
    moved = all(draft.add(why, *move_words(draft.state, origin, square)) for origin, square in raid.moves)
    return moved and draft.state.phase <= MAIN_1
