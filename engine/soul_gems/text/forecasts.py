"""What could end the match soon: an assault on either King, or the last stretch to 1000 LP."""

from contextlib import suppress

from engine.core.contract import IllegalAction, Words
from engine.soul_gems.content.board import NAMES, king_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.captures import their_turn
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.compounds.batches import unseen
from engine.soul_gems.rules.compounds.play import play
from engine.soul_gems.rules.search.chances import converts_at_least
from engine.soul_gems.rules.search.offers import Offer, best_offer
from engine.soul_gems.rules.state import UPKEEP, WINNING_LP, State
from engine.soul_gems.tree.compound_steps import estimate

_NO_DICE = ("summon", "muster", "move", "march", "teleport")
_WORTH_TELLING = 0.005


def king_assault(state: State, settings: Settings) -> Offer | None:
    """The best assault found that the mover could make on the other King now."""
    if state.phase < UPKEEP or state.winner is not None:
        return None
    offer = best_offer(state, settings, king_of(state.board, 1 - state.mover))
    return offer if offer and offer.chance >= _WORTH_TELLING else None


def king_threat(state: State, settings: Settings) -> Offer | None:
    """The same for the other side next turn, with its income, if the mover stopped here."""
    if state.phase < UPKEEP or state.winner is not None:
        return None
    return king_assault(their_turn(state, settings), settings)


def foreseen(state: State, words: Words, settings: Settings) -> State:
    """The position after the words, where they are a whole action that rolls no dice."""
    if words and words[0] in _NO_DICE:
        with suppress(IllegalAction):
            return play(state, words, settings, unseen())
    return state


def percent(chance: float) -> str:
    return f"{float(estimate(chance)):.0%}"


def dangers(state: State, settings: Settings, words: Words) -> list[str]:
    if state.phase < UPKEEP or state.winner is not None:
        return []
    after, lines = foreseen(state, words, settings), []
    theirs, when = their_turn(after, settings), "" if after is state else " after this"
    if threat := king_threat(after, settings):
        lines.append(f"Your King{when}: {_told(threat, theirs, 'next turn', 'they will have')}")
    if chance := king_assault(after, settings):
        lines.append(f"Their King{when}: {_told(chance, after, 'this turn', 'you have')}")
    missing = WINNING_LP - theirs.me.lp
    if costs.pass_gain(theirs, theirs.mover) >= missing:
        lines.append(f"They reach {WINNING_LP} LP next turn by passing.")
    elif (odds := converts_at_least(theirs.me.sp, missing)) >= _WORTH_TELLING:
        lines.append(f"They could reach {WINNING_LP} LP next turn by converting: {percent(odds)}.")
    return lines


def _told(offer: Offer, state: State, when: str, who_has: str) -> str:
    board, purse = offer.assault.ready.board, costs.price(state.me.sp, state.me.lp)
    squares = dict.fromkeys(attacker.square for stage in offer.assault.stages for attacker in stage.attackers)
    posts = " ".join(board[square].upper() + NAMES[square] for square in squares)
    return f"{percent(offer.chance)} to fall {when} ({posts}), with the {purse} {who_has}."
