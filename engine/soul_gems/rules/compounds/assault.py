"""An assault: pieces are brought up, and attack one target until it falls or a cap is reached.

Its words name every summon and move, so that a record replays the same whatever search proposed them.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from engine.core.act import Act
from engine.core.contract import IllegalAction, Words
from engine.core.words import quoted
from engine.soul_gems.content.board import (
    EMPTY,
    LETTERS,
    NAMES,
    SQUARES,
    armies,
    named,
    put,
    squares_in,
    targets,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import actions, costs
from engine.soul_gems.rules.compounds.batches import move_words, perform
from engine.soul_gems.rules.events import Attacked
from engine.soul_gems.rules.state import NOWHERE, State

WITH, CAP = "with", "max="
PART = re.compile("([QRBNP])?([a-h][1-8])(?:-([a-h][1-8]))?(?:x([a-h][1-8]))?")
_ASIDE = re.compile("([a-h][1-8])>([a-h][1-8])")


class Part(Struct, frozen=True, gc=False):
    """What one piece does. "Nb1-e6xg7" is summoned to b1, moves to e6 and attacks the screen on g7."""

    summoned: str
    start: int
    square: int
    screen: int = NOWHERE
    aside: bool = False
    """It only moves out of another's way, which is written "g2>g3"."""

    @classmethod
    def read(cls, token: str) -> "Part":
        if found := _ASIDE.fullmatch(token):
            return cls("", SQUARES[found[1]], SQUARES[found[2]], aside=True)
        found = PART.fullmatch(token)
        if not found:
            example = "as in assault h8 with e5 a1-a8 Qd1-d4 max=120"
            raise IllegalAction(f"{quoted(token)} is not an attacker's square or move, {example}.")
        kind, start, square, screen = found.groups("")
        return cls(kind, SQUARES[start], SQUARES[square or start], SQUARES.get(screen, NOWHERE))

    @property
    def token(self) -> str:
        if self.aside:
            return f"{NAMES[self.start]}>{NAMES[self.square]}"
        move = f"-{NAMES[self.square]}" if self.square != self.start else ""
        screen = f"x{NAMES[self.screen]}" if self.screen != NOWHERE else ""
        return f"{self.summoned}{NAMES[self.start]}{move}{screen}"


class Attacker(Struct, frozen=True, gc=False):
    square: int
    cost: int
    damage: int
    odds: float


class Stage(Struct, frozen=True, gc=False):
    """The attacks on one piece: a screen, or the target itself."""

    target: int
    needed: int
    """The damage that captures it, or else all that the attackers can deal."""
    captures: bool
    attackers: tuple[Attacker, ...]
    """In the order that they attack. One that must hit several times is listed for each."""

    def least_cost(self, first: int = 0, needed: int | None = None) -> int | None:
        """What finishing costs if the attackers from `first` on all hit; None if they are too few."""
        left, total = self.needed if needed is None else needed, 0
        for attacker in self.attackers[first:]:
            left, total = left - attacker.damage, total + attacker.cost
            if left <= 0:
                return total
        return None


class Assault(Struct, frozen=True, gc=False):
    ready: State
    """The position once the pieces have been brought up."""
    travel: int
    stages: tuple[Stage, ...]

    @property
    def least_cost(self) -> int:
        return self.travel + sum(stage.least_cost() or 0 for stage in self.stages)


def parts_in(words: Words) -> list[Part]:
    """The parts named so far in an assault's words."""
    rest = words[2:-1] if words[-1].startswith(CAP) else words[2:]
    if rest and rest[0] != WITH:
        raise IllegalAction(f"{quoted(rest[0])} does not belong here. For example: assault h8 max=120.")
    return [Part.read(token) for token in rest[1:]]


def target_named(state: State, token: str) -> int:
    target = actions.square_named(token)
    if state.board[target] not in LETTERS[1 - state.mover]:
        raise IllegalAction(f"There is no enemy piece on {token}.")
    actions.check_unshielded(state, target)
    return target


def prepare(state: State, target: int, parts: Sequence[Part], settings: Settings, act: Act) -> Assault:
    """Make the summons and the moves, and line up the attacks. With no parts, all that can attack do."""
    ready = state
    for part in parts:
        if part.summoned:
            ready = perform(ready, ("summon", part.summoned, NAMES[part.start]), settings, act)
    for part in parts:
        if part.aside or part.square != part.start:
            ready = perform(ready, move_words(ready, part.start, part.square), settings, act)
    actions.check_verb(ready, "attack", settings)
    if len({part.square for part in parts}) < len(parts):
        raise IllegalAction("Name each attacker only once.")
    squads: dict[int, list[int]] = {part.screen: [] for part in parts if part.screen not in (NOWHERE, target)}
    squads[target] = [] if parts else standing(ready, target)
    for part in (part for part in parts if not part.aside):
        origin = actions.actor_named(ready, "attack", NAMES[part.square])
        squads[target if part.screen == NOWHERE else part.screen].append(origin)
    board, stages = ready.board, []
    for victim, squad in squads.items():
        if target_named(ready, NAMES[victim]) != target and board[victim] in "Kk":
            raise IllegalAction("The King is no screen: make it the assault's target.")
        stage = _stage(ready, board, victim, squad, settings)
        is_meant = bool(parts) or (settings.king_damage_lasts and board[victim] in "Kk")
        if not stage.attackers:
            raise IllegalAction(
                f"None of your pieces attacks the {named(board, victim)} from where it stands."
            )
        if not (stage.captures or (is_meant and victim == target)):
            left = settings.health[board[victim]] - ready.damage_on(victim)
            deals = f"deals at most {stage.needed} of the {left} damage"
            raise IllegalAction(f"That assault {deals} that would capture the {named(board, victim)}.")
        stages.append(stage)
        board = put(board, victim, EMPTY)
    return Assault(ready, state.funds - ready.funds, tuple(stages))


def standing(state: State, target: int) -> list[int]:
    """The pieces that can attack a target from where they are."""
    sides = armies(state.board)
    return [
        origin
        for origin in squares_in(sides[state.mover] & ~state.unable_to_attack)
        if targets(state.board[origin], origin, 1 << target, sides[0] | sides[1], state.passant)
    ]


def _stage(state: State, board: str, target: int, squad: list[int], settings: Settings) -> Stage:
    victim, attackers = board[target], []
    for origin in squad:
        piece = board[origin]
        actions.check_line(board, origin, target, state.passant)
        cost = costs.attack_cost(piece, origin, target, settings)
        attackers.append(Attacker(origin, cost, settings.value[piece], settings.hit[piece][victim]))
    needed = settings.health[victim] - state.damage_on(target)
    attackers.sort(key=lambda attacker: (-attacker.damage, attacker.cost, attacker.square))
    if settings.unlimited:
        attackers = attackers[:1] * needed
    dealt = 0
    for count, attacker in enumerate(attackers, 1):
        dealt += attacker.damage
        if dealt >= needed:
            # The fewest that are enough, long shots first, so that little is wasted if they will not land.
            return Stage(
                target, needed, True, tuple(attackers[:count][::-1] if settings.repeats else attackers)
            )
    return Stage(target, dealt, False, tuple(attackers))


def cap_named(state: State, assault: Assault, token: str) -> int:
    cap, least = actions.number_in(token), assault.least_cost
    if least > min(cap, state.funds):
        short = f"which is more than {token}" if cap < least else f"and you have {state.funds}"
        raise IllegalAction(f"That assault costs at least {least}, {short}.")
    return min(cap, state.funds)


def launch(assault: Assault, cap: int, settings: Settings, act: Act) -> State:
    """Attack for as long as what is left of the cap could still capture the target."""
    state, left = assault.ready, cap - assault.travel
    for number, stage in enumerate(assault.stages):
        later = sum(other.least_cost() or 0 for other in assault.stages[number + 1 :])
        needed = stage.needed
        for place, attacker in enumerate(stage.attackers):
            least = stage.least_cost(place, needed)
            if least is None or least + later > left:
                return state
            budget = [f"{CAP}{left - later - least + attacker.cost}"] if settings.repeats else []
            state = perform(
                state, ("attack", NAMES[attacker.square], NAMES[stage.target], *budget), settings, act
            )
            result = act.events[-1]
            assert isinstance(result, Attacked)
            left -= result.sp + result.lp
            needed -= attacker.damage if result.damage else 0
            if needed <= 0:
                break
        else:
            return state
    return state


def read(state: State, words: Words, settings: Settings, act: Act) -> tuple[Assault, int]:
    """Prepare the assault that whole words name, and give its cap."""
    parts = parts_in(words)
    if WITH in words and not parts:
        raise IllegalAction("Name the attackers, as in assault h8 with e5 a1-a8 max=120.")
    assault = prepare(state, target_named(state, words[1]), parts, settings, act)
    return assault, cap_named(state, assault, words[-1])
