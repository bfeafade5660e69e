"""The tree of choices during a turn."""

from functools import cache, partial

from engine.core.contract import IllegalAction, Option, Step, Words
from engine.whisperer import actions
from engine.whisperer.effects.moves import Aim, Use
from engine.whisperer.field import Field
from engine.whisperer.forecast import forecast
from engine.whisperer.tree.attacks import attack_step, charge_step
from engine.whisperer.tree.options import labelled_targets, option
from engine.whisperer.tree.plays import aim_prompt, aim_step, card_note, hand_step, play_step

_DONE = Step(complete=True)


def step(field: Field, words: Words) -> Step:
    if not words:
        if field.state.stack:
            entry, ability = field.waiting()
            card = field.cards[entry.card]
            aim = Option("aim", f"Aim {card.name}")
            return Step((aim,), prompt=aim_prompt(field, card, ability), title="Aim a trigger")
        idle = not field.state.plays and not any(piece.used for piece in field.state.pieces)
        return _root(field.can_play(), bool(field.attackers()), bool(field.usable()), idle)
    verb, rest = words[0], words[1:]
    actions.check_verb(field, verb)
    found = None
    if verb == "play":
        found = play_step(field, rest) if rest else hand_step(field)
    elif verb == "charge":
        found = charge_step(field, rest)
    elif verb == "attack":
        found = attack_step(field, rest)
    elif verb == "use":
        found = _use_step(field, rest)
    elif verb == "aim" and not rest:
        found = _aim_step(field)
    if found is None:
        actions.read_move(field, words)
    return found or _DONE


@cache
def _root(can_play: bool, can_attack: bool, can_use: bool, idle: bool) -> Step:
    verbs = (
        (can_play, Option("play", "Play a card", unfold=True)),
        (can_attack, Option("charge", "Attack", unfold=True, compound=True)),
        (can_use, Option("use", "Use a constant", unfold=True)),
        (can_attack, Option("attack", "Choose an attacker first")),
    )
    options = [each for offered, each in verbs if offered]
    end = Option(
        "end",
        "End turn",
        final=True,
        warning=f"you can still {options[0].label.lower()}" if options else "",
        ends_turn=True,
        confirm="You have done nothing this turn. End it anyway?" if options and idle else "",
    )
    prompt = "Play cards and attack, in any order." if options else "There is nothing more to do this turn."
    return Step((*options, end), prompt=prompt, title="Your turn")


def _aim_step(field: Field) -> Step:
    entry, ability = field.waiting()
    targets = labelled_targets(field, ability, entry.source)
    options = [option(token, label, partial(forecast, field, Aim(uid))) for token, label, uid in targets]
    return aim_step(field, field.cards[entry.card], ability, options)


def _use_step(field: Field, words: Words) -> Step | None:
    if words:
        constant = actions.read_use(field, words[0]).constant
        card = field.cards[constant.card]
        ability = card.triggers["once-a-turn"]
        if len(words) > 1 or not ability.aim:
            return None
        targets = labelled_targets(field, ability)
        options = [
            option(token, label, partial(forecast, field, Use(constant, uid)))
            for token, label, uid in targets
        ]
        return aim_step(field, card, ability, options)
    options = []
    for held, constant in field.usable().items():
        card, text = field.cards[held], card_note(field.terms, held)
        if card.triggers["once-a-turn"].aim:
            options.append(Option(held, f"Use {card.name}", note=text))
        else:
            options.append(
                option(held, f"Use {card.name}", partial(forecast, field, Use(constant)), text=text)
            )
    if not options:
        raise IllegalAction("You have no constant that can be used now.")
    return Step(tuple(options), prompt="Use which constant?", title="Use a constant")
