"""A drafted turn as advice, with its actions bundled wherever the tree offers that."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.core.contract import IllegalAction, Words
from engine.core.game import Advice
from engine.core.words import listed
from engine.soul_gems.content.board import SQUARES, WORD
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.rules.compounds.batches import move_words, unseen
from engine.soul_gems.rules.compounds.play import play
from engine.soul_gems.rules.state import State
from engine.soul_gems.tree.steps import choices


def advice(draft: Draft) -> Advice:
    first, *rest = _bundled(draft)
    why = draft.reasons[0]
    if first[0] == "muster":
        what = listed(f"a {WORD[token[0]]} to {token[1:]}" for token in first[1:])
        why = f"Summon {what}. {draft.reasons[draft.actions.index(('summon', first[1][0], first[1][1:]))]}"
    elif first[0] == "march":
        why = f"Advance the pawns on {listed(first[1:])}. {why}"
    return Advice(first, why, tuple(rest))


def _bundled(draft: Draft) -> Iterator[Words]:
    state, settings, left = draft.start, draft.settings, draft.actions[:-1]
    while left:
        run = _run(state, left)
        after, bundle = _after(state, run, settings), _bundle(state, run, settings)
        reached = _after(state, bundle, settings)
        # Another order of summons can cost a little more, and what follows was planned to the point.
        if after is None or reached is None or (reached.board, reached.phase) != (after.board, after.phase):
            bundle, reached = run, after
        yield from bundle
        if after is None or reached != after:
            return
        state, left = after, left[len(run) :]
    yield draft.actions[-1]


def _run(state: State, actions: list[Words]) -> list[Words]:
    """The first action, and those after it that are of its verb and could be bundled with it."""
    alike = takewhile(lambda words: words[0] == actions[0][0] and _token(state, words), actions)
    return list(alike) or actions[:1]


def _token(state: State, words: Words) -> tuple[str, str] | None:
    """The verb that could bundle an action, and the action's token under it."""
    if words[0] == "summon":
        return "muster", words[1] + words[2]
    if words[0] == "move" and state.board[origin := SQUARES[words[1]]] in "Pp":
        is_step = words == move_words(state, origin, origin + (-8 if state.mover else 8))
        return ("march", words[1]) if is_step else None
    return None


def _bundle(state: State, run: list[Words], settings: Settings) -> list[Words]:
    """The run, with those of its actions that the bundling verb's step lists made into one."""
    parts = {found: words for words in run if (found := _token(state, words))}
    if len(parts) < 2:
        return run
    verb = next(iter(parts))[0]
    try:
        tokens = [o.token for o in choices(state, (verb,), settings).options if (verb, o.token) in parts]
    except IllegalAction:
        return run
    bundled = [parts[verb, token] for token in tokens]
    return [(verb, *tokens), *(words for words in run if words not in bundled)] if len(tokens) > 1 else run


def _after(state: State, actions: Sequence[Words], settings: Settings) -> State | None:
    try:
        for words in actions:
            state = play(state, words, settings, unseen())
    except IllegalAction:
        return None
    return state
