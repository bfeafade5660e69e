"""Turns that differ from `normal`'s in one choice: what it attacks, or where its queen stands."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.core.contract import Words
from engine.core.words import percent
from engine.soul_gems.content.board import NAMES, SQUARES, named, occupied
from engine.soul_gems.players.defence import exposure, shifted
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.search.offers import offers
from engine.soul_gems.rules.state import BATTLE

_FAINT_HOPE, _LIKELY = 0.3, 0.9
_REFUGES = 4


def other_targets(usual: Draft) -> Iterator[Draft]:
    """The same summons, and then a pass or an assault on each piece in turn."""
    summons = list(takewhile(lambda words: words[0] == "summon", usual.actions))
    quiet = _following(usual, summons)
    state = quiet.state
    if quiet.add("Passing gains LP and risks nothing.", "pass"):
        yield quiet
    for offer in offers(state, usual.settings):
        caps = [cap for cap in offer.caps(state.me.sp) if cap <= state.funds]
        cap = next((cap for cap in caps if offer.chance_at(cap) >= _LIKELY), max(caps, default=0))
        if cap and offer.chance_at(cap) > _FAINT_HOPE:
            draft, target = _following(usual, summons), named(state.board, offer.target)
            why = f"This captures the {target} {percent(offer.chance_at(cap))} of the time."
            draft.close(why, *offer.words, f"max={cap}")
            yield draft


def other_refuges(usual: Draft) -> Iterator[Draft]:
    """Where the turn goes on with a queen's retreat: the cheapest squares that are as safe."""
    state, (verb, *squares) = usual.start, usual.actions[0]
    if state.phase < BATTLE or verb != "move" or state.board[origin := SQUARES[squares[0]]] not in "Qq":
        return

    def risk(square: int) -> float:
        return exposure(shifted(state, origin, square), usual.settings, square)

    prices = moves(state.board[origin], origin, occupied(state.board), usual.settings, state.funds)
    accepted = risk(SQUARES[squares[1]])
    safe = [square for square in sorted(prices, key=prices.__getitem__) if risk(square) <= accepted]
    for square in safe[:_REFUGES]:
        draft = _following(usual, ())
        if draft.add(f"Your queen is safer on {NAMES[square]}.", "move", squares[0], NAMES[square]):
            yield draft


def _following(usual: Draft, actions: Sequence[Words]) -> Draft:
    draft = Draft(usual.start, usual.settings)
    for words, why in zip(actions, usual.reasons, strict=False):
        draft.add(why, *words)
    return draft
