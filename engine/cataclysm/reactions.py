"""Declaring an ability, the REACTs that it draws (C14), and the standing orders that answer for players."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.cataclysm import stats, turns
from engine.cataclysm.content import HOSTILE, Ability
from engine.cataclysm.effects import Defences, resolve
from engine.cataclysm.field import AIMED_AT_TILES, UNAIMED, Field
from engine.cataclysm.fight import Fight
from engine.cataclysm.grid import NAMES
from engine.cataclysm.state import ENEMIES, Cast, Secrets


class Opening(NamedTuple):
    """A REACT that could be made. Whether it could is public."""

    ability: Ability
    cost: int
    aim: int
    damage: int
    """What the one it answers for stands to take."""
    fatal: bool


def standing_order(secrets: Secrets, ability: Ability) -> str:
    """One of always, never and ask, or a number: at least that much damage, or fatal."""
    for card, order in secrets.orders:
        if card == ability.id:
            return order
    return str(ability.threshold) if ability.threshold else "always"


def openings(field: Field, declared: Cast, seat: int) -> list[Opening]:
    ready = field.ready(field.fighters[seat], reactions=True)
    if not ready:
        return []
    attack = field.book.abilities[declared.ability]
    threats = []
    for victim in field.affected(declared.seat, attack, declared.origin, declared.aim):
        damage = field.forecast(declared.seat, attack, victim)
        threats.append((field.is_fatal(attack, victim, damage), damage, victim))
    threats.sort(reverse=True)
    found = []
    for ability, cost in ready:
        for fatal, damage, victim in threats:
            aim = {"enemy": declared.seat, "ally": victim}.get(ability.target, seat)
            triggered = ability.trigger in ("either", "self" if victim == seat else "ally")
            if triggered and _would_work(field, seat, ability, aim, declared.seat, damage):
                found.append(Opening(ability, cost, aim, damage, fatal))
                break
    return found


def _would_work(field: Field, seat: int, ability: Ability, aim: int, attacker: int, damage: int) -> bool:
    me = field.fighters[seat]
    if ability.effect("rewind"):
        return field.is_free(me.anchor)
    if (retreat := ability.effect("retreat")) and ability.target == "self":
        return len(field.slide(me.tile, field.occupied[attacker], retreat.amount, 1)) > 1
    if not damage and (ability.effect("parry") or ability.effect("cover")):
        return False
    return field.can_aim(me.tile, field.occupied[aim], ability.reach)


def declare(fight: Fight, seat: int, ability: Ability, aim: int) -> None:
    """Pay for an ability and resolve it, unless someone must first be asked about a reaction."""
    declared = _announce(fight, seat, ability, aim)
    reactors = []
    for enemy in fight.battle.order if ability.target in HOSTILE else ():
        if enemy in ENEMIES[seat] and (found := openings(fight, declared, enemy)):
            reactors.append(enemy)
            _follow_orders(fight, enemy, found)
    if reactors:
        fight.act.seal("an action that could have drawn a reaction")
    deciding = tuple(enemy for enemy in reactors if fight.secrets[enemy].asked)
    if deciding:
        fight.battle = replace(fight.battle, pending=declared, deciding=deciding)
        fight.act.say(f"{' and '.join(map(fight.name, deciding))} may react.")
    else:
        _conclude(fight, declared)


def _announce(fight: Fight, seat: int, ability: Ability, aim: int) -> Cast:
    me = fight.fighters[seat]
    cost = stats.cost(fight.book, me, ability)
    fight.change(seat, will=me.will - cost, used=(*me.used, ability.id))
    if ability.target in UNAIMED:
        where = ""
    else:
        where = f" at {NAMES[aim]}" if ability.target in AIMED_AT_TILES else f" on {fight.name(aim)}"
    verb = "reacts with" if ability.trigger else "uses"
    fight.act.say(f"{fight.name(seat)} {verb} {ability.name}{where} for {cost} Will.")
    fight.act.tally("ability" if ability.id in fight.book.cards else "talent", ability.name, seat)
    return Cast(seat, ability.id, me.tile, aim)


def _follow_orders(fight: Fight, seat: int, found: list[Opening]) -> None:
    will, chosen, to_ask = fight.fighters[seat].will, [], []
    for opening in found:
        order = standing_order(fight.secrets[seat], opening.ability)
        if order == "ask":
            to_ask.append(opening)
        elif opening.cost <= will and _is_met(order, opening):
            chosen.append(opening.ability.id)
            will -= opening.cost
    asked = tuple(opening.ability.id for opening in to_ask if opening.cost <= will)
    fight.change_secrets(seat, asked=asked, chosen=tuple(chosen))


def _is_met(order: str, opening: Opening) -> bool:
    if order in ("always", "never"):
        return order == "always"
    return opening.fatal or opening.damage >= int(order)


def answer(fight: Fight, seat: int, card: str | None) -> None:
    """Take one REACT, or decline those that are left. Nothing is shown until everyone has answered."""
    book, me, battle = fight.book, fight.fighters[seat], fight.battle
    secrets, asked = fight.secrets[seat], list[str]()
    chosen = (*secrets.chosen, card) if card else secrets.chosen
    if card:
        will = me.will - sum(stats.cost(book, me, book.abilities[each]) for each in chosen)
        asked = [
            each
            for each in secrets.asked
            if each != card and stats.cost(book, me, book.abilities[each]) <= will
        ]
    fight.change_secrets(seat, asked=tuple(asked), chosen=chosen)
    fight.act.seal("an answer to a reaction")
    fight.act.say(f"You choose {book.abilities[card].name}." if card else "You decline to react.", to=(seat,))
    deciding = tuple(other for other in battle.deciding if fight.secrets[other].asked)
    fight.battle = replace(battle, pending=battle.pending if deciding else None, deciding=deciding)
    if battle.pending and not deciding:
        _conclude(fight, battle.pending)


def _conclude(fight: Fight, declared: Cast) -> None:
    defences = Defences()
    for seat in fight.battle.order:
        if chosen := fight.secrets[seat].chosen:
            fight.change_secrets(seat, chosen=())
            for card in chosen:
                _react(fight, declared, seat, card, defences)
    if fight.fighters[declared.seat].hp:
        resolve(fight, declared, defences)
    if not fight.settle() and not fight.fighters[declared.seat].hp:
        turns.pass_turn(fight)


def _react(fight: Fight, declared: Cast, seat: int, card: str, defences: Defences) -> None:
    """An earlier reaction may have removed the trigger, and then this one is not spent."""
    for opening in openings(fight, declared, seat) if fight.fighters[declared.seat].hp else ():
        if opening.ability.id == card:
            resolve(fight, _announce(fight, seat, opening.ability, opening.aim), defences)
