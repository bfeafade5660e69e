"""Simulated matches without a log, and how their results are written."""

from collections.abc import Callable, Iterator, Mapping
from random import Random

from engine.cataclysm import GAME
from engine.cataclysm.content.schema import Content
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.normal import normal
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.state import HEROES, VILLAIN, State, Table
from engine.core.act import Act
from engine.core.game import Advice
from engine.play.simulation import rate

Player = Callable[[Cataclysm, Table, Random], Advice]


def rules_for(content: Content, options: Mapping[str, str] | None = None) -> Cataclysm:
    """Under the recommended options, but for those given."""
    return Cataclysm(
        content, GAME.settle_options({**GAME.recommended, **(options or {})}), GAME.rules_version
    )


def play(
    rules: Cataclysm,
    state: State,
    rng: Random,
    heroes: Player = normal,
    villain: Player = normal,
    until: Callable[[State], bool] = lambda _: False,
) -> State:
    while (waiting := rules.status(state).waiting_on) and not until(state):
        seat = waiting[0]
        advice = (villain if seat == VILLAIN else heroes)(rules, rules.table(state, seat), rng)
        state = rules.apply(state, seat, advice.words, Act.imagined(rng))
    return state


def ends(
    rules: Cataclysm, seed: str, matches: int, heroes: Player = normal, villain: Player = normal
) -> Iterator[State]:
    for number in range(matches):
        rng = Random(f"{seed}:{number}")
        yield play(rules, rules.start(Act.imagined(rng)), rng, heroes, villain)


def villains_lead(rules: Cataclysm, state: State) -> float:
    """The share of its HP that the Villain has left, less the share that the Heroes have."""
    shares = [each.hp / stats.max_hp(rules.settings, each) for each in state.battle.fighters]
    return shares[VILLAIN] - sum(shares[hero] for hero in HEROES) / len(HEROES)


def share(wins: int, games: int) -> str:
    if not games:
        return "no matches"
    low, high = rate(wins, games)["interval"]
    return f"{wins / games:.1%} of {games} ({100 * low:.0f}–{100 * high:.0f})"
