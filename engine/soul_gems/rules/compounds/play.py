"""Playing any whole action, simple or compound."""

from engine.core.act import Act
from engine.core.contract import UnfinishedAction, Words
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import actions
from engine.soul_gems.rules.compounds import assault, batches
from engine.soul_gems.rules.effects.turn import carry_out
from engine.soul_gems.rules.state import State


def play(state: State, words: Words, settings: Settings, act: Act) -> State:
    verb = words[0]
    actions.check_verb(state, verb, settings)
    if actions.is_unfinished(state, words):
        raise UnfinishedAction
    if verb not in actions.COMPOUNDS:
        return carry_out(state, actions.read_action(state, words, settings), settings, act)
    if verb in batches.FINISHES:
        return batches.finish(state, words, settings, act)
    if verb != "assault":
        return (batches.muster if verb == "muster" else batches.march)(state, words[1:], settings, act)
    if not words[-1].startswith(assault.CAP):
        # Words that lead nowhere are refused for their own fault, and not as unfinished.
        assault.prepare(state, assault.target_named(state, words[1]), assault.parts_in(words), settings, act)
        raise UnfinishedAction
    return assault.launch(*assault.read(state, words, settings, act), settings, act)
