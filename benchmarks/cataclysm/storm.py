"""Who wins the matches that reach the storm, and whether running away pays."""

from collections.abc import Iterator
from random import Random

from benchmarks.cataclysm.playing import play, rules_for, share, villains_lead
from engine.act import Act
from engine.cataclysm import lock_in, stats
from engine.cataclysm.board import Board
from engine.cataclysm.content import Content
from engine.cataclysm.grid import NAMES
from engine.cataclysm.players.common import cast_words, routine
from engine.cataclysm.players.normal import normal
from engine.cataclysm.rules import Cataclysm
from engine.cataclysm.state import ENEMIES, STORM_ROTATION, Table
from engine.game import Advice

_ESCAPES = ("blink", "second-wind", "dig-in", "parry")
_STORMS = ("on", "share")


def runaway(rules: Cataclysm, table: Table, rng: Random) -> Advice:
    """Never attacks. It trains to last, keeps as far off as it can, and heals with the Will left over."""
    board, seat = Board(rules.book, table.battle), table.battle.mover
    me = board.fighters[seat]
    if advice := routine(board, table, rng):
        return advice
    if table.battle.phase == "lock-in":
        if lock_in.open_slots(table.battle):
            return Advice(("learn", _ESCAPES[len(me.loadout)]))
        if not lock_in.new_points(table.battle):
            return Advice(("pray",))
        wanted = ("agility", "stamina", "vitality")[sum(me.skills) % 3]
        return Advice(
            ("train", next(each for each in (wanted, "agility", "wisdom") if lock_in.room(me, each)))
        )
    walks = [board.terrain.walk(board.occupied[enemy]) for enemy in board.standing(ENEMIES[seat])]

    def safety(tile: int) -> float:
        return -sum(1 / (1 + walk[tile]) for walk in walks)

    ready = [ability for ability, _ in board.ready(me, reactions=False)]
    for ability in ready:
        tile = (
            max(board.aims(seat, ability), key=safety, default=me.tile)
            if ability.target == "tile"
            else me.tile
        )
        if safety(tile) > safety(me.tile):
            return Advice(cast_words(board, ability, tile))
    tile = max(board.destinations(seat), key=safety) if board.can_move(seat) else me.tile
    if safety(tile) > safety(me.tile):
        return Advice(("move", NAMES[tile]))
    for ability in ready:
        if ability.id == "dig-in" or (ability.id == "second-wind" and me.hp < stats.max_hp(rules.book, me)):
            return Advice((ability.id,))
    return Advice(("end",))


def reaching(content: Content, seed: str, matches: int) -> Iterator[str]:
    """Each match that reaches the storm is finished under both kinds of it."""
    storms = {storm: rules_for(content, {"storm": storm}) for storm in _STORMS}
    leads: dict[str, list[float]] = {storm: [] for storm in storms}
    for number in range(matches):
        rules, rng = storms["share"], Random(f"{seed}:{number}")
        state = play(
            rules,
            rules.start(Act.imagined(rng)),
            rng,
            until=lambda now: now.battle.rotation == STORM_ROTATION,
        )
        for storm, rules in storms.items() if state.battle.phase != "over" else ():
            leads[storm].append(villains_lead(rules, play(rules, state, Random(f"{seed}:{number}:storm"))))
    yield f"The storm is reached in {share(len(leads['share']), matches)}."
    for storm, found in leads.items():
        wins = share(sum(lead > 0 for lead in found), len(found))
        yield f"storm={storm}: the Villain wins {wins}; {found.count(0)} drawn."


def fleeing(content: Content, seed: str, matches: int) -> Iterator[str]:
    for storm in _STORMS:
        rules = rules_for(content, {"storm": storm})
        for side, players, sign in (("Villain", (normal, runaway), 1), ("Heroes", (runaway, normal), -1)):
            rngs = (Random(f"{seed}:{number}") for number in range(matches))
            ends = (play(rules, rules.start(Act.imagined(rng)), rng, *players) for rng in rngs)
            wins = sum(sign * villains_lead(rules, end) > 0 for end in ends)
            yield f"storm={storm}: only fleeing, the {side} won {share(wins, matches)}."
