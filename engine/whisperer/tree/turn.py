"""The tree of choices during a turn."""

from functools import cache

from engine.core.contract import IllegalAction, Option, Place, Step, Words
from engine.whisperer.rules import checks
from engine.whisperer.rules.field import Field
from engine.whisperer.tree.attacks import attack_step, charge_step
from engine.whisperer.tree.plays import hand_step, play_step
from engine.whisperer.tree.targets import FINAL, aim_step

_DONE = Step(complete=True)


def step(field: Field, words: Words) -> Step:
    if not words:
        if field.state.stack:
            name = field.cards[field.waiting()[0].card].name
            return Step((Option("aim", f"Aim {name}"),), prompt=f"Aim {name} at what?", title="Aim a trigger")
        return _root(field.can_play(), bool(field.attackers()), bool(field.usable()), _raid_wins(field))
    verb, rest = words[0], words[1:]
    checks.check_verb(field, verb)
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
        entry, ability = field.waiting()
        found = aim_step(field, field.cards[entry.card], ability, FINAL, entry.source)
    if found is None:
        checks.read_action(field, words)
    return found or _DONE


def _raid_wins(field: Field) -> bool:
    blows = sum(soul.attack * soul.attacks_left for soul in field.raiders())
    return blows >= field.state.sides[1 - field.seat].life


@cache
def _root(can_play: bool, can_attack: bool, can_use: bool, raid_wins: bool) -> Step:
    verbs = (
        (can_play, Option("play", "Play a card", place=Place.UNFOLDED)),
        (can_attack, Option("charge", "Attack", place=Place.UNFOLDED)),
        (can_use, Option("use", "Use a constant", place=Place.UNFOLDED)),
        (can_attack, Option("attack", "Choose an attacker first", place=Place.MORE)),
    )
    options = [each for offered, each in verbs if offered]
    end = Option("end", "End turn", final=True, place=Place.END)
    prompt = "" if options else "There is nothing more to do this turn."
    return Step((*options, end), prompt=prompt, title="Your turn", likely="charge" if raid_wins else "")


def _use_step(field: Field, words: Words) -> Step | None:
    if words:
        card = field.cards[checks.read_use(field, words[0]).constant.card]
        ability = card.triggers["once-a-turn"]
        return aim_step(field, card, ability, FINAL) if ability.aim and len(words) == 1 else None
    cards = [field.cards[held] for held in field.usable()]
    if not cards:
        raise IllegalAction("You have no constant that can be used now.")
    options = [
        Option(card.id, f"Use {card.name}", final=not card.triggers["once-a-turn"].aim) for card in cards
    ]
    return Step(tuple(options), prompt="Use which constant?", title="Use a constant")
