"""Declaring an ability, the REACTs that it draws (C14), and the standing orders that answer for players."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.cataclysm.content.schema import HOSTILE, Ability
from engine.cataclysm.rules import stats, turns
from engine.cataclysm.rules.board import AIMED_AT_TILES, UNAIMED, Board
from engine.cataclysm.rules.effects import Defences, resolve
from engine.cataclysm.rules.events import Answered, Paused, Used
from engine.cataclysm.rules.mutable_board import MutableBoard
from engine.cataclysm.rules.state import ENEMIES, Cast, Secrets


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


def openings(board: Board, declared: Cast, seat: int) -> list[Opening]:
    ready = board.ready(board.fighters[seat], reactions=True)
    if not ready:
        return []
    attack = board.settings.abilities[declared.ability]
    threats = []
    for victim in board.affected(declared.seat, attack, declared.origin, declared.aim):
        damage = board.forecast(declared.seat, attack, victim)
        threats.append((board.is_fatal(attack, victim, damage), damage, victim))
    threats.sort(reverse=True)
    found = []
    for ability, cost in ready:
        for fatal, damage, victim in threats:
            aim = {"enemy": declared.seat, "ally": victim}.get(ability.target, seat)
            triggered = ability.trigger in ("either", "self" if victim == seat else "ally")
            if triggered and _would_work(board, seat, ability, aim, declared.seat, damage):
                found.append(Opening(ability, cost, aim, damage, fatal))
                break
    return found


def _would_work(board: Board, seat: int, ability: Ability, aim: int, attacker: int, damage: int) -> bool:
    me = board.fighters[seat]
    if ability.effect("rewind"):
        return board.is_free(me.anchor)
    if (retreat := ability.effect("retreat")) and ability.target == "self":
        return len(board.slide(me.tile, board.occupied[attacker], retreat.amount, 1)) > 1
    if not damage and (ability.effect("parry") or ability.effect("cover")):
        return False
    return board.can_aim(me.tile, board.occupied[aim], ability.reach)


def declare(board: MutableBoard, seat: int, ability: Ability, aim: int) -> None:
    """Pay for an ability and resolve it, unless someone must first be asked about a reaction."""
    declared = _announce(board, seat, ability, aim)
    reactors = []
    for enemy in board.battle.order if ability.target in HOSTILE else ():
        if enemy in ENEMIES[seat] and (found := openings(board, declared, enemy)):
            reactors.append(enemy)
            _follow_orders(board, enemy, found)
    if reactors:
        board.act.seal("an action that could have drawn a reaction")
    deciding = tuple(enemy for enemy in reactors if board.secrets[enemy].asked)
    if deciding:
        board.battle = replace(board.battle, pending=declared, deciding=deciding)
        board.act.report(Paused(tuple(map(board.who, deciding))))
    else:
        _conclude(board, declared)


def _announce(board: MutableBoard, seat: int, ability: Ability, aim: int) -> Cast:
    me = board.fighters[seat]
    cost = stats.cost(board.settings, me, ability)
    board.change(seat, will=me.will - cost, used=(*me.used, ability.id))
    if ability.target in AIMED_AT_TILES:
        board.act.report(Used(board.who(seat), ability.id, cost, None, aim))
    else:
        target = None if ability.target in UNAIMED else board.who(aim)
        board.act.report(Used(board.who(seat), ability.id, cost, target))
    board.act.tally("ability" if ability.id in board.settings.cards else "talent", ability.name, seat)
    return Cast(seat, ability.id, me.tile, aim)


def _follow_orders(board: MutableBoard, seat: int, found: list[Opening]) -> None:
    will, chosen, to_ask = board.fighters[seat].will, [], []
    for opening in found:
        order = standing_order(board.secrets[seat], opening.ability)
        if order == "ask":
            to_ask.append(opening)
        elif opening.cost <= will and _is_met(order, opening):
            chosen.append(opening.ability.id)
            will -= opening.cost
    asked = tuple(opening.ability.id for opening in to_ask if opening.cost <= will)
    board.change_secrets(seat, asked=asked, chosen=tuple(chosen))


def _is_met(order: str, opening: Opening) -> bool:
    if order in ("always", "never"):
        return order == "always"
    return opening.fatal or opening.damage >= int(order)


def answer(board: MutableBoard, seat: int, card: str | None) -> None:
    """Take one REACT, or decline those that are left. Nothing is shown until everyone has answered."""
    settings, me, battle = board.settings, board.fighters[seat], board.battle
    secrets, asked = board.secrets[seat], list[str]()
    chosen = (*secrets.chosen, card) if card else secrets.chosen
    if card:
        will = me.will - sum(stats.cost(settings, me, settings.abilities[each]) for each in chosen)
        asked = [
            each
            for each in secrets.asked
            if each != card and stats.cost(settings, me, settings.abilities[each]) <= will
        ]
    board.change_secrets(seat, asked=tuple(asked), chosen=chosen)
    board.act.seal("an answer to a reaction")
    board.act.report(Answered(card or "", seats=(seat,)))
    deciding = tuple(other for other in battle.deciding if board.secrets[other].asked)
    board.battle = replace(battle, pending=battle.pending if deciding else None, deciding=deciding)
    if battle.pending and not deciding:
        _conclude(board, battle.pending)


def _conclude(board: MutableBoard, declared: Cast) -> None:
    defences = Defences()
    for seat in board.battle.order:
        if chosen := board.secrets[seat].chosen:
            board.change_secrets(seat, chosen=())
            for card in chosen:
                _react(board, declared, seat, card, defences)
    if board.fighters[declared.seat].hp:
        resolve(board, declared, defences)
    if not board.settle() and not board.fighters[declared.seat].hp:
        turns.pass_turn(board)


def _react(board: MutableBoard, declared: Cast, seat: int, card: str, defences: Defences) -> None:
    """An earlier reaction may have removed the trigger, and then this one is not spent."""
    for opening in openings(board, declared, seat) if board.fighters[declared.seat].hp else ():
        if opening.ability.id == card:
            resolve(board, _announce(board, seat, opening.ability, opening.aim), defences)
