"""A drafted turn as advice, with its first actions bundled wherever the tree offers that."""

from contextlib import suppress
from itertools import takewhile

from engine.contract import IllegalAction, Words
from engine.game import Advice
from engine.soul_gems.board import SQUARES, WORD
from engine.soul_gems.compounds.batches import move_words, unseen
from engine.soul_gems.compounds.play import play
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.tree.steps import choices
from engine.words import listed


def advice(draft: Draft) -> Advice:
    actions = draft.actions
    bundled = _bundled(draft, "muster", _summons(draft)) or _bundled(draft, "march", _steps(draft))
    return bundled or Advice(actions[0], draft.reasons[0], tuple(actions[1:]))


def _summons(draft: Draft) -> dict[str, Words]:
    return {
        words[1] + words[2]: words for words in takewhile(lambda words: words[0] == "summon", draft.actions)
    }


def _steps(draft: Draft) -> dict[str, Words]:
    state = draft.start

    def is_step(words: Words) -> bool:
        if words[0] != "move" or state.board[origin := SQUARES[words[1]]] not in "Pp":
            return False
        return words == move_words(state, origin, origin + (-8 if state.mover else 8))

    return {words[1]: words for words in takewhile(is_step, draft.actions)}


def _bundled(draft: Draft, verb: str, parts: dict[str, Words]) -> Advice | None:
    """One action for those of `parts` that the verb's step lists, if the rest of the draft still works."""
    with suppress(IllegalAction):
        listed_options = choices(draft.start, (verb,), draft.variant).options if len(parts) > 1 else ()
        tokens = [option.token for option in listed_options if option.token in parts]
        if len(tokens) < 2:
            return None
        rest = draft.actions.copy()
        for token in tokens:
            rest.remove(parts[token])
        state = draft.start
        for words in ((verb, *tokens), *rest[: len(rest) - draft.closed]):
            state = play(state, words, draft.variant, unseen())
        if state.board != draft.state.board or state.phase != draft.state.phase:
            return None
        if verb == "muster":
            what = f"Summon {listed(f'a {WORD[token[0]]} to {token[1:]}' for token in tokens)}."
        else:
            what = f"Advance the pawns on {listed(tokens)}."
        why = f"{what} {draft.reasons[draft.actions.index(parts[tokens[0]])]}"
        # Another order of summons can cost a little more, and what follows was planned to the point.
        return Advice((verb, *tokens), why, tuple(rest) if state == draft.state else ())
    return None
