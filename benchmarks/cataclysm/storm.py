"""Who wins the matches that reach the storm, and whether running away pays."""

from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.cataclysm.playing import ends, play, rules_for, share, villains_lead
from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.content.schema import Content
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.common import cast_words, routine
from engine.cataclysm.players.normal import normal
from engine.cataclysm.rules import lock_in, stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ENEMIES, STORM_ROTATION, State, Table
from engine.core.act import Act
from engine.core.game import Advice

_ESCAPES = ("blink", "second-wind", "dig-in", "parry")
_STORMS = ("on", "share")


def runaway(rules: Cataclysm, table: Table, rng: Random) -> Advice:
    """Never attacks. It trains to last, keeps as far off as it can, and heals with the Will left over."""
    board, seat = Board(rules.settings, table.battle), table.battle.mover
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
        if ability.id == "dig-in" or (
            ability.id == "second-wind" and me.hp < stats.max_hp(rules.settings, me)
        ):
            return Advice((ability.id,))
    return Advice(("end",))


def _at_the_storm(rules: Cataclysm, seed: str, matches: int) -> Iterator[State]:
    for number in range(matches):
        rng = Random(f"{seed}:{number}")
        opening = rules.start(Act.imagined(rng))
        state = play(rules, opening, rng, until=lambda now: now.battle.rotation == STORM_ROTATION)
        if state.battle.phase != "over":
            yield state


def _finish(rules: Cataclysm, states: Sequence[State], seed: str) -> str:
    played = (play(rules, each, Random(f"{seed}:storm:{n}")) for n, each in enumerate(states))
    leads = [villains_lead(rules, end) for end in played]
    return f"the Villain wins {share(sum(lead > 0 for lead in leads), len(leads))}; {leads.count(0)} drawn."


def reaching(content: Content, seed: str, matches: int) -> Iterator[str]:
    """Each match that reaches the storm is finished under both kinds of it."""
    states = list(_at_the_storm(rules_for(content), seed, matches))
    yield f"The storm is reached in {share(len(states), matches)}."
    for storm in _STORMS:
        yield f"storm={storm}: {_finish(rules_for(content, {'storm': storm}), states, seed)}"


def fleeing(content: Content, seed: str, matches: int) -> Iterator[str]:
    for storm in _STORMS:
        rules = rules_for(content, {"storm": storm})
        for side, players, sign in (("Villain", (normal, runaway), 1), ("Heroes", (runaway, normal), -1)):
            wins = sum(sign * villains_lead(rules, end) > 0 for end in ends(rules, seed, matches, *players))
            yield f"storm={storm}: only fleeing, the {side} won {share(wins, matches)}."
