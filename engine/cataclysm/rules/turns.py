"""The course of a match: the map, the picks, the order, and each turn's beginning and end."""

from msgspec.structs import replace

from engine.cataclysm.content.grid import HERO_STARTS, VILLAIN_START
from engine.cataclysm.content.maps import generate
from engine.cataclysm.content.schema import MICROS, Character
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import events, lock_in, stats
from engine.cataclysm.rules.mutable_board import MutableBoard
from engine.cataclysm.rules.state import (
    ALLIES,
    HEROES,
    MAX_LEVEL,
    STORM_ROTATION,
    VILLAIN,
    Battle,
    Condition,
    Fighter,
    State,
    Turn,
)
from engine.core.act import Act

GENERATED_NAME = "Uncharted Land"
_MAP_SEEDS = 1_000_000
_FRESH = Turn()


def opening(settings: Settings, act: Act) -> State:
    choice = settings.map
    if choice == "random":
        choice = [*settings.maps, "generated"][act.roll(len(settings.maps) + 1) - 1]
    if choice == "generated":
        battle = Battle(GENERATED_NAME, generate(settings.wilds, act.roll(_MAP_SEEDS)))
    else:
        battle = Battle(settings.maps[choice].name, settings.maps[choice].symbols)
    act.report(events.MapChosen(battle.map_name))
    act.tally("map (Villain's result)", battle.map_name, VILLAIN)
    return State(battle)


def recruit(settings: Settings, character: Character) -> Fighter:
    """A character as it is at level 0, not yet on the board."""
    micros = tuple(character.points.get(micro, 0) for micro in MICROS)
    fighter = Fighter(character.id, skills=tuple(sum(micros[first : first + 3]) for first in (0, 3, 6)))
    if settings.micro:
        fighter = replace(fighter, micros=micros)
    return replace(fighter, hp=stats.max_hp(settings, fighter))


def pick(board: MutableBoard, seat: int, character: Character) -> None:
    board.fighters[seat] = recruit(board.settings, character)
    board.act.report(events.Picked(board.who(seat)))
    board.act.tally("pick", character.name, seat)
    if all(fighter.character for fighter in board.fighters):
        order = (*_roll_order(board, list(HEROES)), VILLAIN)
        board.act.report(events.OrderSettled(tuple(map(board.who, order))))
        for each, tile in zip(order, (*HERO_STARTS, VILLAIN_START), strict=True):
            board.place(each, tile)
            board.change(each, anchor=tile)
        board.battle = replace(board.battle, order=order, rotation=1)
        _offer_turn(board, list(order))


def _roll_order(board: MutableBoard, seats: list[int]) -> list[int]:
    """Highest first. Those who tie roll again, for the places that they share (C10)."""
    if len(seats) == 1:
        return seats
    totals = {}
    for seat in seats:
        first, second = board.act.roll(6), board.act.roll(6)
        totals[seat] = first + second
        board.act.report(events.RolledForOrder(board.who(seat), (first, second)))
    return [
        seat
        for total in sorted(set(totals.values()), reverse=True)
        for seat in _roll_order(board, [tied for tied in seats if totals[tied] == total])
    ]


def pray(board: MutableBoard) -> None:
    seat = board.battle.mover
    me = board.fighters[seat]
    dice = tuple([board.act.roll(6) for _ in range(stats.pray_dice(seat))])
    luck, inspire, sap = stats.prayer_changes(board.settings, me, sum(dice))
    will = max(0, sum(dice) + luck + inspire - sap)
    board.change(seat, will=will)
    board.battle = replace(board.battle, phase="action")
    board.act.report(events.Prayed(board.who(seat), dice, will, luck, inspire, sap))


def follow_recommendation(board: MutableBoard) -> None:
    cards, points = lock_in.recommendation(board)
    for card in cards:
        lock_in.learn(board, card)
    if points:
        lock_in.train(board, points)
    pray(board)


def move(board: MutableBoard, tile: int, cost: int) -> None:
    seat = board.battle.mover
    route = board.terrain.route(board.paths(seat), tile)
    board.change(seat, will=board.fighters[seat].will - cost)
    board.place(seat, tile)
    board.so_far = replace(board.so_far, moved=True)
    board.act.report(events.Moved(board.who(seat), route, cost))


def end_turn(board: MutableBoard) -> None:
    seat = board.battle.mover
    me = board.fighters[seat]
    if me.conditions:
        left = (Condition(each.kind, each.amount, each.turns - 1) for each in me.conditions if each.turns > 1)
        board.change(seat, conditions=tuple(left))
    board.act.report(events.TurnEnded(board.who(seat), me.will))
    pass_turn(board)


def pass_turn(board: MutableBoard) -> None:
    battle = board.battle
    if not board.settings.free_order:
        later = board.standing(battle.order[battle.order.index(battle.mover) + 1 :])
    else:
        later = [] if battle.mover == VILLAIN else board.standing((*battle.to_play, VILLAIN))
    if not later:
        _storm(board)
        if board.settle():
            return
        _next_rotation(board)
    _offer_turn(board, later or board.standing(battle.order))


def _offer_turn(board: MutableBoard, waiting: list[int]) -> None:
    """The next turn goes to the first of those yet to play, or under free order to any Hero among them."""
    battle, heroes = board.battle, tuple(waiting[:-1]) if board.settings.free_order else ()
    if len(heroes) > 1:
        board.battle = replace(battle, phase="open", turn=battle.turn + 1, mover=heroes[0], to_play=heroes)
        board.so_far = _FRESH
    else:
        board.battle = replace(battle, phase="lock-in", turn=battle.turn + 1, mover=waiting[0], to_play=())
        _begin_turn(board, waiting[0])


def start(board: MutableBoard, seat: int) -> None:
    """Take an open turn."""
    others = tuple(hero for hero in board.battle.to_play if hero != seat)
    board.battle = replace(board.battle, phase="lock-in", mover=seat, to_play=others)
    board.act.seal("the start of a turn")
    board.act.report(events.WentNext(board.who(seat)))
    _begin_turn(board, seat)


def _storm(board: MutableBoard) -> None:
    settings, battle = board.settings, board.battle
    for seat in board.standing(battle.order) if stats.storm_strength(settings, battle.rotation) else ():
        board.hurt(seat, "storm", stats.storm_damage(settings, board.fighters[seat], battle.rotation))


def _next_rotation(board: MutableBoard) -> None:
    rotation = board.battle.rotation + 1
    board.battle = replace(board.battle, rotation=rotation)
    for seat, fighter in enumerate(board.fighters):
        if fighter.anchor != fighter.tile:
            board.change(seat, anchor=fighter.tile)
    board.act.report(events.RotationBegan(rotation))
    if board.settings.storm and rotation == STORM_ROTATION:
        board.act.report(events.StormBroke())
        board.act.tally("storm (Villain's result)", "reached", VILLAIN)


def _begin_turn(board: MutableBoard, seat: int) -> None:
    board.so_far = _FRESH
    board.change(seat, used=())
    me = board.fighters[seat]
    if gained := board.heal(seat, stats.recovery(board.settings, me) + me.amount("regen")):
        board.act.report(events.Recovered(board.who(seat), gained, me.hp + gained))
    if me.conditions and (burn := stats.burn_damage(me)):
        board.hurt(seat, "burn", burn)
    if not board.fighters[seat].hp:
        if not board.settle():
            pass_turn(board)
        return
    _heal_by_aura(board, seat)
    if sum(me.skills) == stats.points_at(seat, MAX_LEVEL):
        pray(board)
    elif board.secrets[seat].takes_recommended_points:
        _take_recommended_points(board)


def _take_recommended_points(board: MutableBoard) -> None:
    """Lock-In then waits only if there is a card to choose."""
    if points := lock_in.recommendation(board)[1]:
        lock_in.train(board, points)
    if not lock_in.open_slots(board.battle) and not lock_in.may_swap(board.battle):
        pray(board)


def _heal_by_aura(board: MutableBoard, seat: int) -> None:
    special = board.settings.characters[board.fighters[seat].character].special
    for ally in board.standing(ALLIES[seat]) if special.kind == "aura" else ():
        lit = ally != seat and board.can_aim(board.occupied[seat], board.occupied[ally], special.limit)
        if lit and (gained := board.heal(ally, special.amount)):
            tiles, hp = (board.occupied[seat], board.occupied[ally]), board.fighters[ally].hp
            board.act.report(events.Healed(board.who(ally), "", board.who(seat), *tiles, gained, hp))
