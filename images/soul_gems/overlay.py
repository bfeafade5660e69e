"""What the board shows beyond the position: choices, a planned assault, danger, reach and pins."""

from dataclasses import dataclass, field

from engine.core.contract import Option
from engine.core.words import percent
from engine.soul_gems.content.board import SQUARES, coloured, king_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.game import SoulGems
from engine.soul_gems.rules.compounds.assault import parts_in
from engine.soul_gems.rules.danger import foreseen, king_assault, king_threat, piece_threats
from engine.soul_gems.rules.search.offer import priced
from engine.soul_gems.rules.search.offers import offers
from engine.soul_gems.rules.state import NOWHERE, State
from engine.soul_gems.text.dangers import LIKELY_LOSS
from engine.soul_gems.text.inspection import Reach, piece_square, reach
from images.painter import Focus, Scene
from images.soul_gems.marks import Mark
from images.theme import GOLD, GREEN, RED, TEXT, Colour, mix

_DANGER = mix(RED, TEXT, 0.25)
_PLAIN_VERBS = ("summon", "muster", "move", "march", "assault", "teleport")
"""Picking a piece for these needs no more than the turn's first picture, which is then not sent again."""


@dataclass
class Overlay:
    pins: list[int]
    choices: dict[int, Option] = field(default_factory=dict)
    chosen: list[int] = field(default_factory=list)
    plan: list[Mark] = field(default_factory=list)
    """What the action being chosen would do."""
    arrivals: dict[int, str] = field(default_factory=dict)
    """The pieces that it would bring to empty squares."""
    labels: dict[int, tuple[str, Colour]] = field(default_factory=dict)
    imperilled: list[int] = field(default_factory=list)
    """The King, if it could fall next turn."""
    menaces: dict[int, str] = field(default_factory=dict)
    """The squares that it would be attacked from, and by what."""
    reach: Reach | None = None


def settings_of(scene: Scene[State]) -> Settings:
    rules = scene.view.rules
    assert isinstance(rules, SoulGems)
    return rules.settings


def overlay(scene: Scene[State]) -> Overlay:
    state, settings = scene.view.table, settings_of(scene)
    shown = Overlay([SQUARES[pin] for pin in scene.pins if pin in SQUARES])
    if (square := piece_square(state, scene.subject)) is not None:
        _inspected(shown, state, square, settings)
    elif scene.focus:
        _focused(shown, state, scene.focus, settings)
    return shown


def _inspected(shown: Overlay, state: State, square: int, settings: Settings) -> None:
    shown.chosen, shown.reach = [square], reach(state, square, settings)
    for targets, colour in ((shown.reach.attacks, _DANGER), (shown.reach.after_moving, GOLD)):
        for target in targets:
            shown.labels[target] = f"{shown.reach.odds[target]:.0%}", colour


def _focused(shown: Overlay, state: State, focus: Focus, settings: Settings) -> None:
    words, options = focus.words, focus.step.options
    if len(words) == 1 and words[0] in _PLAIN_VERBS:
        words, options = (), ()
    shown.choices = {SQUARES[option.token]: option for option in options if option.token in SQUARES}
    shown.chosen = [SQUARES[word] for word in words if word in SQUARES]
    if words[:1] == ("assault",) and len(words) > 1:
        if focus.step.complete or options[0].final:
            _assault(shown, state, focus, settings)
        return
    after = foreseen(state, words, settings)
    if words[:1] == ("muster",):
        shown.arrivals = {SQUARES[token[1:]]: coloured(token[0], state.mover) for token in words[1:]}
    if not after.in_play:
        return
    if threat := king_threat(after, settings):
        king, ready = king_of(state.board, state.mover), threat.assault.ready.board
        shown.labels[king], shown.imperilled = (percent(threat.chance), _DANGER), [king]
        shown.menaces = {each.square: ready[each.square] for each in threat.assault.stages[-1].attackers}
    for loss in piece_threats(after, settings):
        if loss.chance >= LIKELY_LOSS and state.board[loss.square] == after.board[loss.square]:
            shown.labels[loss.square] = percent(loss.chance), _DANGER
    for offer in offers(after, settings) if not words else filter(None, [king_assault(after, settings)]):
        shown.labels[offer.target] = percent(offer.chance_at(offer.caps(after.me.sp)[-1])), GREEN


def _assault(shown: Overlay, state: State, focus: Focus, settings: Settings) -> None:
    offer = priced(state, SQUARES[focus.words[1]], parts_in(focus.words), settings)
    board = offer.assault.ready.board
    shown.chosen = [offer.target]
    for part in offer.parts:
        if part.square != part.start:
            shown.plan.append(Mark("move", part.start, part.square, board[part.square]))
        if part.summoned:
            shown.plan.append(Mark("summon", NOWHERE, part.start, board[part.square]))
        if part.summoned or part.square != part.start:
            shown.arrivals[part.square] = board[part.square]
    for stage in offer.assault.stages:
        shown.plan += [
            Mark("hit", attacker.square, stage.target, board[stage.target]) for attacker in stage.attackers
        ]
