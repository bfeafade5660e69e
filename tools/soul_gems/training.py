"""Training the network by which `hard` judges a position, by temporal differences on simulated matches.

Each turn's target is a blend of the network's later opinions and the result, less the luck of the dice in
between. Some turns are played on a whim, so that it sees what follows from choices that it would not make.
"""

from dataclasses import dataclass
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from benchmarks.soul_gems.matches import Player, Preset, rules_for
from benchmarks.soul_gems.rivals import HABITS, hoarder
from engine.core.act import Act
from engine.core.contract import Words
from engine.soul_gems.content.board import EMPTY, NAMES, SQUARES
from engine.soul_gems.content.settings import OPTIONS, Settings
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.advice import advice
from engine.soul_gems.players.hard import supposed
from engine.soul_gems.players.hard.ending import retreated
from engine.soul_gems.players.hard.features import features
from engine.soul_gems.players.hard.judge import Judge, input_names, inputs
from engine.soul_gems.players.hard.network import Network
from engine.soul_gems.players.hard.outcomes import outcomes
from engine.soul_gems.players.hard.turn import plan_turn
from engine.soul_gems.players.normal import normal
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules.costs import odds_of_each
from engine.soul_gems.rules.state import KINGS, UPKEEP, State

Array = NDArray[np.float64]

_MIRRORS, _HOARDERS = 0.2, 0.07
"""The shares of matches against itself, and against a hoarder. The rest are against `normal`."""
_DUELS, _OTHER_OPTIONS = 0.15, 0.3
"""The share of matches that are Duels; and of those against itself, the share with an option changed."""
_WHIMS, _WHIM_SIZE = 0.14, 0.25
"""The share of turns that are planned with noise in the linear weights, and its standard deviation."""
_STRAY_KINGS, _NEW_WEIGHT = 0.15, 0.12
_MENDS = tuple(enumerate(odds_of_each(2)))
"""The chance of each number of mends in one repair."""
_STALLED = 160
_DECIDED, _CUT_SHORT = 0.44, 0.7
"""Endgames are slow and teach little, so this share of matches stops when a chance is that far from even."""
_TRACE, _DISCOUNT = 0.7, 0.995
"""How much of a target comes from beyond the next turn; and the discount, which favours a quick win."""
_EPOCHS, _BATCH, _RATE, _DECAY = 6, 512, 0.002, 2e-5


@dataclass(frozen=True)
class Turn:
    inputs: list[float]
    luck: float
    """What the dice added to the mover's chance."""
    on_a_whim: bool


Played = tuple[list[Turn], float]
"""A match's turns, and the chance of winning that whoever played the last was left with."""


def train(network: Network, rounds: int, matches: int, units: int, seed: str) -> Network:
    """Each round is played by the latest network. Each fit begins again from the first, on every match."""
    rng, played = Random(seed), list[Played]()
    first = network = widened(network, units, rng)
    for _ in range(rounds):
        played += [_match(network, rng) for _ in range(matches)]
        network = fitted(first, played, rng)
    return network


def widened(network: Network, units: int, rng: Random) -> Network:
    """With an input for each of today's features, and at least that many units. What is new has no effect."""
    rules = rules_for(Preset.CAMPAIGN)
    names = input_names(_set_up(rules, rng), rules.settings)

    def matched(weights: list[float]) -> list[float]:
        known = dict(zip(network.inputs, weights, strict=True))
        return [known.get(name, 0.0) for name in names]

    old = [(share, bias, matched(weights)) for share, bias, weights in network.units]
    new = [(0.0, 0.0, [rng.gauss(0, _NEW_WEIGHT) for _ in names]) for _ in range(units - len(old))]
    return Network(names, network.bias, matched(network.linear), old + new)


def _set_up(rules: SoulGems, rng: Random) -> State:
    """People do not always put their King in a corner."""
    state = State(0, KINGS)
    while state.phase < UPKEEP:
        words = normal(rules, state, rng).words
        if rng.random() < _STRAY_KINGS:
            words = "king", NAMES[rng.randrange(16) ^ 56 * state.mover]
        state = rules.apply(state, state.mover, words, Act.imagined(rng))
    return state


def _match(network: Network, rng: Random) -> Played:
    rules, rival = _table(rng)
    state, learner, turns = _set_up(rules, rng), rng.randrange(2), list[Turn]()
    margin = _DECIDED if rng.random() < _CUT_SHORT else 1
    while state.winner is None and state.turn <= _STALLED:
        start, luck, player = state, 0.0, None if state.mover == learner else rival
        edge = 0 if rival is None else -1 if player else 1
        whim = player is None and rng.random() < _WHIMS
        judge = Judge(rules.settings, network, edge)
        guide = Judge(rules.settings, _swayed(network, rng), edge) if whim else judge
        while state.winner is None and state.turn == start.turn:
            plan = player(rules, state, rng) if player else advice(plan_turn(state, guide, hasty=True))
            for words in (plan.words, *plan.then):
                before, state = state, rules.apply(state, state.mover, words, Act.imagined(rng))
                luck += _luck(before, words, state, judge)
        turns.append(Turn(inputs(*features(start, rules.settings), edge), luck, whim))
        if state.winner is None and abs((chance := judge.to_move(state)) - 0.5) > margin:
            return turns, chance
    return turns, 0.5 if state.winner is None else 1.0


def _table(rng: Random) -> tuple[SoulGems, Player | None]:
    """The rules, and the rival; None for itself."""
    preset, draw = Preset.DUEL if rng.random() < _DUELS else Preset.CAMPAIGN, rng.random()
    rules = rules_for(preset)
    if draw >= _MIRRORS:
        saves = draw < _MIRRORS + _HOARDERS
        return rules, hoarder(style_for(rules.settings), *rng.choice(HABITS)) if saves else normal
    if rng.random() < _OTHER_OPTIONS:
        option = rng.choice(OPTIONS)
        value = rng.choice([value.key for value in option.values if value.key != "act"])
        rules = rules_for(preset, [f"{option.key}={value}"])
    return rules, None


def _swayed(network: Network, rng: Random) -> Network:
    return replace(network, linear=[weight + rng.gauss(0, _WHIM_SIZE) for weight in network.linear])


def _luck(before: State, words: Words, after: State, judge: Judge) -> float:
    """Of a strike at the Gem, a repair, a Soul Steal or an assault. It averages 0."""
    settings = judge.settings

    def weigh(state: State) -> float:
        return judge.estimate(retreated(state, settings))

    if words[0] == "break":
        paid = replace(after, guardians=after.seated(replace(after.me, souls=before.me.souls), before.foe))
        return weigh(after) - sum(
            p * weigh(supposed.cracked(paid, n, settings)) for n, p in enumerate(supposed.CRACKS)
        )
    if words[0] == "repair":
        return weigh(after) - sum(p * weigh(_mended(after, before.me.mends + n, settings)) for n, p in _MENDS)
    if words[0] not in ("steal", "assault") or len(found := outcomes(before, words, settings)) == 1:
        return 0
    (chance, won), (_, lost) = found
    target = SQUARES[words[1]]
    if won.board[target] != EMPTY:
        return 0
    return ((after.board[target] == EMPTY) - chance) * (weigh(won) - weigh(lost))


def _mended(state: State, mends: int, settings: Settings) -> State:
    broken = mends < settings.numbers.mends_to_repair
    return replace(state, guardians=state.seated(replace(state.me, mends=mends * broken, broken=broken)))


def targets(turns: list[Turn], result: float, opinions: list[float]) -> list[float]:
    """For each turn, from the network's opinions of them. A whim says nothing of the turns before it."""
    found, target = [], result
    for turn, opinion in zip(reversed(turns), reversed(opinions), strict=True):
        target -= turn.luck
        found.append(target)
        onward = opinion if turn.on_a_whim else _TRACE * target + (1 - _TRACE) * opinion
        target = 0.5 - _DISCOUNT * (onward - 0.5)
    return found[::-1]


def fitted(network: Network, matches: list[Played], rng: Random) -> Network:
    """After a few epochs of Adam on the cross-entropy, with the targets worked out afresh for each."""
    turns = [turn for match, _ in matches for turn in match]
    rows = np.array([[*turn.inputs, 1] for turn in turns])
    usable = [number for number, turn in enumerate(turns) if not turn.on_a_whim]
    weights = [
        np.array([*network.linear, network.bias], float),
        np.array([[*unit, bias] for _, bias, unit in network.units]).T,
        np.array([share for share, _, _ in network.units]),
    ]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    step, steps = 0, _EPOCHS * len(range(0, len(usable), _BATCH))
    for _ in range(_EPOCHS):
        opinions = iter(_forward(weights, rows)[1].tolist())
        wanted = np.concatenate([targets(m, result, [next(opinions) for _ in m]) for m, result in matches])
        rng.shuffle(usable)
        for first in range(0, len(usable), _BATCH):
            batch, rate = usable[first : first + _BATCH], _RATE * (1 - step / steps)
            step += 1
            slopes = _slopes(weights, rows[batch], wanted[batch])
            for each, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.005 * (slope**2 - square)
                each -= rate * min(1, step / 30) * mean / (np.sqrt(square / (1 - 0.995**step)) + 1e-8)
    (*linear, bias), hidden, shares = (each.T.round(4).tolist() for each in weights)
    units = [(share, unit[-1], unit[:-1]) for share, unit in zip(shares, hidden, strict=True)]
    return Network(network.inputs, bias, linear, units)


def _forward(weights: list[Array], rows: Array) -> tuple[Array, Array]:
    """The units' levels, and the chances."""
    linear, hidden, shares = weights
    levels = np.maximum(rows @ hidden, 0)
    return levels, 1 / (1 + np.exp(-rows @ linear - levels @ shares))


def _slopes(weights: list[Array], rows: Array, wanted: Array) -> list[Array]:
    levels, chances = _forward(weights, rows)
    errors = (chances - wanted) / len(rows)
    slopes = errors @ rows, rows.T @ (np.outer(errors, weights[2]) * (levels > 0)), errors @ levels
    return [slope + _DECAY * each for slope, each in zip(slopes, weights, strict=True)]
