"""The course of a match: the map, the picks, the order, and each turn's beginning and end."""

from msgspec.structs import replace

from engine.act import Act
from engine.cataclysm import stats
from engine.cataclysm.book import Book
from engine.cataclysm.content import MICROS, Character
from engine.cataclysm.fight import Fight
from engine.cataclysm.grid import HERO_STARTS, NAMES, VILLAIN_START
from engine.cataclysm.maps import generate
from engine.cataclysm.state import (
    ALLIES,
    HEROES,
    MAX_LEVEL,
    STORM_ROTATION,
    VILLAIN,
    Battle,
    Condition,
    Fighter,
    Mark,
    State,
    Turn,
)
from engine.contract import player

GENERATED_NAME = "Uncharted Land"
_MAP_SEEDS = 1_000_000
_FRESH = Turn()


def opening(book: Book, act: Act) -> State:
    choice = book.map
    if choice == "random":
        choice = [*book.maps, "generated"][act.roll(len(book.maps) + 1) - 1]
    if choice == "generated":
        battle = Battle(GENERATED_NAME, generate(act.roll(_MAP_SEEDS)))
    else:
        battle = Battle(book.maps[choice].name, book.maps[choice].symbols)
    act.say(f"The map is {battle.map_name}.")
    act.tally("map (Villain's result)", battle.map_name, VILLAIN)
    return State(battle)


def recruit(book: Book, character: Character) -> Fighter:
    """A character as it is at level 0, not yet on the board."""
    micros = tuple(character.points.get(micro, 0) for micro in MICROS)
    fighter = Fighter(character.id, skills=tuple(sum(micros[first : first + 3]) for first in (0, 3, 6)))
    if book.micro:
        fighter = replace(fighter, micros=micros)
    return replace(fighter, hp=stats.max_hp(book, fighter))


def pick(fight: Fight, seat: int, character: Character) -> None:
    fight.fighters[seat] = recruit(fight.book, character)
    fight.act.say(f"{player(seat)} picks {character.name}, {character.title}.")
    fight.act.tally("pick", character.name, seat)
    if all(fighter.character for fighter in fight.fighters):
        order = (*_roll_order(fight, list(HEROES)), VILLAIN)
        fight.act.say(f"The order is {', '.join(map(fight.name, order))}.")
        for each, tile in zip(order, (*HERO_STARTS, VILLAIN_START), strict=True):
            fight.place(each, tile)
            fight.change(each, anchor=tile)
        fight.battle = replace(fight.battle, order=order, rotation=1)
        _begin_turn(fight, order[0])


def _roll_order(fight: Fight, seats: list[int]) -> list[int]:
    """Highest first. Those who tie roll again, for the places that they share (C10)."""
    if len(seats) == 1:
        return seats
    totals = {}
    for seat in seats:
        first, second = fight.act.roll(6), fight.act.roll(6)
        totals[seat] = first + second
        fight.act.say(f"{fight.name(seat)} rolls {first} + {second} = {totals[seat]} for the order.")
    return [
        seat
        for total in sorted(set(totals.values()), reverse=True)
        for seat in _roll_order(fight, [tied for tied in seats if totals[tied] == total])
    ]


def pray(fight: Fight) -> None:
    seat = fight.battle.mover
    me = fight.fighters[seat]
    dice = [fight.act.roll(6) for _ in range(stats.pray_dice(seat))]
    will, line = sum(dice), " + ".join(map(str, dice))
    special = fight.book.characters[me.character].special
    luck = special.amount if special.kind == "luck" and will <= special.limit else 0
    for change, cause in (
        (luck, special.name),
        (me.amount("inspire"), "Inspire"),
        (-me.amount("sap"), "Sap"),
    ):
        if change:
            will += change
            line += f" {'+' if change > 0 else '−'} {abs(change)} ({cause})"
    fight.change(seat, will=max(0, will))
    fight.battle = replace(fight.battle, phase="action")
    fight.act.say(f"{fight.name(seat)} prays: {line} = {max(0, will)} Will.")


def move(fight: Fight, tile: int, cost: int) -> None:
    seat = fight.battle.mover
    route = fight.terrain.route(fight.paths(seat), tile)
    fight.change(seat, will=fight.fighters[seat].will - cost)
    fight.place(seat, tile)
    fight.mark(Mark("walk", route, seat))
    fight.so_far = replace(fight.so_far, moved=True)
    fight.act.say(f"{fight.name(seat)} moves from {NAMES[route[0]]} to {NAMES[tile]} for {cost} Will.")


def end_turn(fight: Fight) -> None:
    seat = fight.battle.mover
    me = fight.fighters[seat]
    if me.conditions:
        left = (Condition(each.kind, each.amount, each.turns - 1) for each in me.conditions if each.turns > 1)
        fight.change(seat, conditions=tuple(left))
    fight.act.say(f"{fight.name(seat)} ends the turn with {me.will} Will.")
    pass_turn(fight)


def pass_turn(fight: Fight) -> None:
    battle = fight.battle
    later = fight.standing(battle.order[battle.order.index(battle.mover) + 1 :])
    if not later:
        _storm(fight)
        if fight.settle():
            return
        _next_rotation(fight)
    fight.battle, fight.marks = replace(fight.battle, last_marks=fight.marks), ()
    _begin_turn(fight, (later or fight.standing(battle.order))[0])


def _storm(fight: Fight) -> None:
    damage = stats.storm_damage(fight.battle.rotation) if fight.book.storm else 0
    for seat in fight.standing(fight.battle.order) if damage else ():
        fight.wound(seat, damage, f"The Cataclysm takes {damage} HP from {fight.name(seat)}")


def _next_rotation(fight: Fight) -> None:
    rotation = fight.battle.rotation + 1
    fight.battle = replace(fight.battle, rotation=rotation)
    for seat, fighter in enumerate(fight.fighters):
        if fighter.anchor != fighter.tile:
            fight.change(seat, anchor=fighter.tile)
    levelled = f": everyone is level {rotation - 1}" if rotation - 1 <= MAX_LEVEL else ""
    fight.act.say(f"Rotation {rotation} begins{levelled}.")
    if fight.book.storm and rotation == STORM_ROTATION:
        fight.act.say("The storm breaks. From now on every rotation ends by taking HP from everyone.")
        fight.act.tally("storm (Villain's result)", "reached", VILLAIN)


def _begin_turn(fight: Fight, seat: int) -> None:
    fight.battle = replace(fight.battle, phase="lock-in", turn=fight.battle.turn + 1, mover=seat)
    fight.so_far = _FRESH
    fight.change(seat, used=())
    me, name = fight.fighters[seat], fight.name(seat)
    if gained := fight.heal(seat, stats.recovery(fight.book, me) + me.amount("regen")):
        fight.act.say(f"{name} recovers {gained} ({me.hp + gained} HP).")
    if me.conditions and (burn := stats.burn_damage(me)):
        fight.wound(seat, burn, f"{name} burns for {burn}")
    if not fight.fighters[seat].hp:
        if not fight.settle():
            fight.marks = fight.battle.last_marks + fight.marks
            pass_turn(fight)
        return
    _shine(fight, seat)
    if sum(me.skills) == stats.points_at(seat, MAX_LEVEL):
        pray(fight)


def _shine(fight: Fight, seat: int) -> None:
    special = fight.book.characters[fight.fighters[seat].character].special
    for ally in fight.standing(ALLIES[seat]) if special.kind == "aura" else ():
        lit = ally != seat and fight.can_aim(fight.occupied[seat], fight.occupied[ally], special.limit)
        if lit and (gained := fight.heal(ally, special.amount)):
            fight.act.say(f"{special.name} heals {fight.name(ally)} {gained} ({fight.fighters[ally].hp} HP).")
