"""How much life a seat could lose before it next plays, to the cards in play and its own empty deck."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from engine.whisperer.content.settings import HIDDEN
from engine.whisperer.rules.actions import Action, End
from engine.whisperer.rules.ceiling import most_damage
from engine.whisperer.rules.effort import Effort
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.legal import board_actions
from engine.whisperer.rules.lookahead import face_down, life_in_prospect, likeness, outcomes
from engine.whisperer.rules.state import State

MOST_TRIALS = 150
"""After trying this many actions, the search only finishes the line that it is on."""
_MOST_WAYS = 12
_MOST_EFFORT = 1500
_PLENTY = 1_000_000
"""Life that no turn can take, so that the count does not stop at a win."""
_PER_CARD = 4
_MOST_FROM_HAND = 8


class Danger(Struct, frozen=True):
    life: int
    taken: int
    """With the opponent's best play and best luck. Cards in their hand are left out."""
    is_ceiling: bool
    """Every line was followed. Otherwise `taken` can be had, and perhaps more."""
    attack: int
    """What their souls could deal if nothing stood in the way."""
    held: int
    """The cards that they will have in hand, with their draw."""

    @property
    def is_lethal(self) -> bool:
        return self.taken >= self.life

    @property
    def may_be_lethal(self) -> bool:
        """With cards in hand that clear the way or deal damage. A rule of thumb, fitted to simulated play."""
        from_hand = min(_MOST_FROM_HAND, _PER_CARD * self.held)
        return max(self.taken, self.attack if self.held else 0) + from_hand >= self.life


def danger(field: Field, action: Action | None = None, most_trials: int = MOST_TRIALS) -> Danger | None:
    """For the active seat, were it to take this action and end its turn. None if the match ends first."""
    seat, search = field.seat, _Search(1 - field.seat, most_trials)
    field = Field(field.settings, face_down(field.state))
    worst = None
    for state in search.ways(field, action) if action else [field.state]:
        if state.is_over:
            continue
        life, search.least = state.sides[seat].life, _PLENTY
        hardy = Field(field.settings, _with_plenty(state, seat))
        starts = search.ways(hardy, End()) if state.active == seat else [hardy.state]
        fields = [Field(field.settings, start) for start in starts if not start.is_over]
        for theirs in fields:
            search.explore(theirs)
        if fields and (worst is None or life - _PLENTY + search.least < worst.life - worst.taken):
            attack = max(theirs.attack_left() for theirs in fields)
            worst = Danger(life, _PLENTY - search.least, True, attack, len(fields[0].side.hand))
    return worst and replace(worst, is_ceiling=search.is_whole)


def _with_plenty(state: State, seat: int) -> State:
    hardy, foe = replace(state.sides[seat], life=_PLENTY), state.sides[1 - seat]
    foe = replace(foe, hand=(HIDDEN,) * len(foe.hand))
    return replace(state, sides=(foe, hardy) if seat else (hardy, foe))


class _Search:
    """Depth first through the attacker's turn, for the least life that it leaves the other seat with."""

    def __init__(self, attacker: int, most_trials: int) -> None:
        self.attacker = attacker
        self.trials_left = most_trials
        self.effort = Effort(_MOST_EFFORT)
        self.least = _PLENTY
        self.is_whole = True
        self.seen: set[Hashable] = set()

    def ways(self, field: Field, action: Action) -> list[State]:
        found = []
        for duel in outcomes(field, action, self.effort):
            found.append(duel.frozen())
            if len(found) > _MOST_WAYS or self.effort.is_spent:
                self.is_whole = False
                break
        self.trials_left -= len(found)
        return found

    def explore(self, field: Field) -> None:
        life = self._note(field.state)
        if life - most_damage(field) >= self.least:
            return
        following = []
        for action in (*board_actions(field), End()):
            if self.effort.is_spent:
                self.is_whole = False
                return
            for state in self.ways(field, action):
                self._note(state)
                goes_on = state.active == self.attacker and not state.is_over
                if goes_on and (key := likeness(state)) not in self.seen:
                    self.seen.add(key)
                    following.append(Field(field.settings, state))
        following.sort(key=life_in_prospect)
        for place, after in enumerate(following):
            if place and self.trials_left <= 0:
                self.is_whole &= self._note(after.state) - most_damage(after) >= self.least
            else:
                self.explore(after)

    def _note(self, state: State) -> int:
        life = state.sides[1 - self.attacker].life
        self.least = min(self.least, life)
        return life
