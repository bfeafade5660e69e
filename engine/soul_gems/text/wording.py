"""Events as lines of plain text."""

from math import prod

from engine.core.contract import player
from engine.core.events import Event
from engine.soul_gems.content.board import COLOURS, NAMES, WORD
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import events
from engine.soul_gems.rules.costs import price

_ROLLS_SHOWN = 8


def word(event: Event, settings: Settings) -> str:
    match event:
        case events.OpeningRoll():
            return _opening_roll(event)
        case events.ColourChosen(seat, colour, first):
            return f"{player(seat)} chooses {COLOURS[colour]}. {player(first)} places the first King."
        case events.KingPlaced(seat, piece, target):
            return f"{player(seat)} places the {COLOURS[piece.islower()]} King on {NAMES[target]}."
        case events.TurnBegan(seat, broken=True):
            return f"{player(seat)} gains no SP from a broken Gem."
        case events.TurnBegan(seat, income):
            return f"{player(seat)} draws {income} SP." if income else f"{player(seat)} begins a turn."
        case events.Summoned(seat, piece, target, sp, lp):
            return f"{player(seat)} summons a {WORD[piece]} to {NAMES[target]} ({price(sp, lp)})."
        case events.GemStruck():
            return _strike(event)
        case events.GemMended(seat, dice, mends, lp, needed):
            result = "it is whole again!" if mends >= needed else f"{mends} of {needed} mended."
            return (
                f"{player(seat)} works on the broken Gem ({price(0, lp)}) and rolls {_faces(dice)}: {result}"
            )
        case events.Passed(seat, gain, total):
            return f"{player(seat)} passes and gains {gain} LP, making {total}."
        case events.Moved():
            return _move(event, settings)
        case events.StealTried():
            return _steal(event, settings)
        case events.Attacked():
            return _attack(event, settings)
        case events.DamageFaded(pieces):
            healed = " and ".join(f"the {_on(*hurt)}" for hurt in pieces)
            return f"Battle is over: the damage to {healed} fades."
        case events.Converted(seat, fee, dice, gain, total):
            rolled = f"{_faces(dice, '×')} = {prod(dice)}"
            rolled += f", with only {gain} SP left" if gain < prod(dice) else ""
            return (
                f"{player(seat)} converts ({price(fee, 0)}) and rolls {rolled}: +{gain} LP, making {total}."
            )
        case events.Teleported(_, piece, origin, target, sp, lp):
            return f"{_actor(piece, origin)} teleports to {NAMES[target]} ({price(sp, lp)})."
        case events.TurnEnded(seat):
            return f"{player(seat)} ends the turn."
    raise TypeError(f"{type(event).__name__} is not an event of Soul Gems.")


def _faces(dice: events.ThreeDice, joint: str = ", ") -> str:
    return joint.join(map(str, dice))


def _on(piece: str, square: int) -> str:
    return f"{WORD[piece]} on {NAMES[square]}"


def _actor(piece: str, square: int) -> str:
    return f"{WORD[piece].title()} {NAMES[square]}"


def percentiles(threshold: int, rolls: tuple[int, ...]) -> str:
    shown = ", ".join("a lucky 10" if roll >= events.LUCKY else str(roll) for roll in rolls[-_ROLLS_SHOWN:])
    needed = "a lucky 10" if threshold < 10 else f"{threshold} or less"
    return f"needs {needed} and rolls {'… ' if len(rolls) > _ROLLS_SHOWN else ''}{shown}"


def _reward(reward: int, settings: Settings) -> str:
    if not settings.numbers.capture_reward:
        return ""
    return f" It earns {reward} SP." if reward else " A broken Gem earns nothing."


def _opening_roll(event: events.OpeningRoll) -> str:
    first, second = map(sum, event.dice)
    told = ", ".join(
        f"{player(seat)} rolls {_faces(dice, '+')} = {sum(dice)}" for seat, dice in enumerate(event.dice)
    )
    if first == second:
        return f"{told}: a tie, so they roll again."
    return f"{told}. {player(second > first)} chooses colours."


def _strike(event: events.GemStruck) -> str:
    told = f"{player(event.seat)} strikes at the other Gem ({price(event.sp, event.lp)})"
    told += f" and rolls {_faces(event.dice)}"
    if event.cracks >= event.needed:
        return f"{told}: the Gem breaks!{' Its captives fly home.' if event.freed else ''}"
    return f"{told}: {'it cracks' if 6 in event.dice else 'it holds'}, {event.cracks} of {event.needed}."


def _move(event: events.Moved, settings: Settings) -> str:
    told, cost = f"{_actor(event.piece, event.origin)} moves to {NAMES[event.target]}", event.sp + event.lp
    if event.piece in "Nn" and (jumps := cost // settings.numbers.jump_price) > 1:
        told += f" in {jumps} jumps"
    told += f" ({price(event.sp, event.lp)})"
    if event.becomes:
        return f"{told} and becomes a {WORD[event.becomes]}! A new pawn forms in the Gem."
    return f"{told}."


def _steal(event: events.StealTried, settings: Settings) -> str:
    told = f"{player(event.seat)} reaches for the soul of {'their own' if event.own else 'the'}"
    told += f" {_on(event.victim, event.target)} ({price(event.each, event.each)}),"
    told += f" {percentiles(event.threshold, (event.roll,))}:"
    if not event.captured:
        return f"{told} it resists."
    return (
        f"{told} it returns to the Gem." if event.own else f"{told} stolen!{_reward(event.reward, settings)}"
    )


def _attack(event: events.Attacked, settings: Settings) -> str:
    times = f" {len(event.rolls)} times" if len(event.rolls) > 1 else ""
    told = f"{_actor(event.piece, event.origin)} attacks the {_on(event.victim, event.target)}{times}"
    told += f" ({price(event.sp, event.lp)}), {percentiles(event.threshold, event.rolls)}:"
    if event.captured:
        return (
            f"{told} the King falls!"
            if event.victim in "Kk"
            else f"{told} captured!{_reward(event.reward, settings)}"
        )
    if event.damage:
        return f"{told} a hit! Damage {event.damage} of {settings.health[event.victim]}."
    return f"{told} {'all miss' if times else 'a miss'}."
