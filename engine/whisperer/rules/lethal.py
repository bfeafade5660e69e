"""The search for a win that is certain this turn, whatever the dice show and whatever is drawn.

It knows only what the active seat knows, so it never plays a card that has yet to be drawn.

>>> found = certain_win(Field(settings, table.state))
>>> [" ".join(words) for words in found.line]
['play spark b1', 'charge player']
"""

from collections.abc import Hashable, Iterator
from itertools import islice

from msgspec import Struct

from engine.core.contract import Words
from engine.whisperer.content.cards import Card
from engine.whisperer.content.settings import HIDDEN
from engine.whisperer.rules import events as ev
from engine.whisperer.rules import stack
from engine.whisperer.rules.actions import Action, End, Raid, words_of
from engine.whisperer.rules.ceiling import most_damage
from engine.whisperer.rules.checks import offering_shortfall
from engine.whisperer.rules.duel import Duel
from engine.whisperer.rules.effort import Effort
from engine.whisperer.rules.field import Field, Offering
from engine.whisperer.rules.legal import legal_actions
from engine.whisperer.rules.lookahead import face_down, life_in_prospect, likeness, outcomes
from engine.whisperer.rules.state import MAX_SOULS

MOST_TRIALS = 20_000
"""How many actions a search tries before it gives up, unless it is told otherwise."""
_MOST_WAYS = 64
"""An action that chance could take more ways than this is not relied on."""
_MOST_EFFORT = 3000
_MOST_PICKINGS = 200
"""With a pack, the sets of souls that are tried for one card. A graveyard can hold millions."""

_Line = tuple[Words, ...]


class Verdict(Struct, frozen=True):
    line: _Line = ()
    """Actions that win, or none. After one that rolls dice the rest may differ, so search again there."""
    settled: bool = True
    """False if the search gave up, so that there may be a win that it did not find."""
    trials: int = 0


def certain_win(field: Field, most_trials: int = MOST_TRIALS) -> Verdict:
    search = _Search(most_trials)
    line = search.win(Field(field.settings, face_down(field.state))) if _in_reach(field) else None
    return Verdict(line or (), bool(line) or not search.is_spent, search.trials)


class _Search:
    def __init__(self, most_trials: int) -> None:
        self.most_trials = most_trials
        self.trials = 0
        self.effort = Effort(min(_MOST_EFFORT, 10 * most_trials))
        self.lost: set[Hashable] = set()

    @property
    def is_spent(self) -> bool:
        return self.trials >= self.most_trials or self.effort.is_spent

    def win(self, field: Field) -> _Line | None:
        key = likeness(field.state)
        if key in self.lost or self.is_spent:
            return None
        hopeful: list[tuple[Action, list[Field]]] = []
        for action in _actions(field):
            if self.effort.is_spent:
                return None
            open_ends = self._open_ends(field, action)
            if open_ends == []:
                return (words_of(field, action),)
            if open_ends:
                hopeful.append((action, open_ends))
        hopeful.sort(key=lambda each: max(map(life_in_prospect, each[1])))
        for action, (first, *others) in hopeful:
            if (line := self.win(first)) and all(map(self.win, others)):
                return (words_of(field, action), *line)
        self.lost.add(key)
        return None

    def _open_ends(self, field: Field, action: Action) -> list[Field] | None:
        """The positions that would still have to be won after it; None if one of them plainly cannot be."""
        found = []
        for way, duel in enumerate(outcomes(field, action, self.effort, stack.run)):
            self.trials += 1
            if way >= _MOST_WAYS or (way and self.effort.is_spent):
                return None
            if duel.sides[field.seat].life <= 0 or _rests_on_the_unknown(duel):
                return None
            if duel.is_over:
                continue
            if duel.turn != field.state.turn:
                return None
            state = duel.frozen()
            if (key := likeness(state)) in self.lost:
                return None
            if not _in_reach(after := Field(field.settings, state)):
                self.lost.add(key)
                return None
            found.append(after)
        return found


def _actions(field: Field) -> list[Action]:
    actions = legal_actions(field, payments)
    if field.state.stack:
        return actions
    # The raid adds nothing but a shorter line.
    return [Raid(), *actions, End()] if field.raiders() else [*actions, End()]


def _in_reach(field: Field) -> bool:
    return most_damage(field) >= field.state.sides[1 - field.seat].life


def _rests_on_the_unknown(duel: Duel) -> bool:
    """It looked through a graveyard that an unknown card has gone to."""
    return any(HIDDEN in side.graveyard for side in duel.sides) and any(
        isinstance(event, ev.Recalled | ev.NothingBuried)
        or (isinstance(event, ev.Summoned) and duel.cards[event.piece.card].number)
        for event in duel.act.events
    )


def payments(field: Field, card: Card) -> list[tuple[Offering, ...]]:
    """The ways to pay with no soul to spare. Which graveyard souls go matters only to cards that use them."""
    hand = [field.cards[held] for held in field.side.hand]
    matters = sum(each.recursion for each in hand) > 1 or any(each.recalls for each in hand)
    is_full = len(field.own) >= MAX_SOULS
    offerings = [each for each in field.offerings(card).values() if each.card.cost or is_full]
    offerings.sort(key=lambda each: -each.card.cost)
    found: dict[Hashable, tuple[Offering, ...]] = {}
    pickings = _pickings(field, card, offerings, ())
    for offered, is_enough in islice(pickings, _MOST_PICKINGS if field.settings.limited else None):
        given = (each.piece.uid if each.piece else each.card.id for each in offered if each.piece or matters)
        if is_enough:
            found.setdefault(tuple(given), offered)
    return list(found.values())


def _pickings(
    field: Field, card: Card, left: list[Offering], picked: tuple[Offering, ...]
) -> Iterator[tuple[tuple[Offering, ...], bool]]:
    """Each set on the way to one that pays, and whether it does."""
    for place, offering in enumerate(left):
        if offering in left[:place]:
            continue
        offered = (*picked, offering)
        is_enough = not offering_shortfall(field, card, offered)
        yield offered, is_enough
        if not is_enough:
            yield from _pickings(field, card, left[place + 1 :], offered)
