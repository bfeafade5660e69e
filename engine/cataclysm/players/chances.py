"""What tells a spectator who is winning."""

from collections.abc import Sequence
from math import log
from statistics import fmean

from engine.cataclysm.content.settings import Settings
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.expected_damage import HORIZON, damage_by_distance
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import HEROES, MAX_LEVEL, VILLAIN, Fighter, Table
from engine.core.game import Gauge, Score

_CLOSE, _FAR = 2, 16
_LONG_MATCH = 20


def score(rules: Cataclysm, table: Table) -> Score:
    fighters = table.battle.fighters
    return Score("HP", (sum(fighters[hero].hp for hero in HEROES), fighters[VILLAIN].hp))


def gauges(rules: Cataclysm, table: Table, seat: int) -> list[Gauge]:
    heroes, villain = score(rules, table).points
    if seat == VILLAIN:
        return [Gauge(villain, "saves you {} HP", 3), Gauge(-heroes, "deals {} more damage", 3)]
    return [Gauge(heroes, "saves the Heroes {} HP", 3), Gauge(-villain, "deals {} more damage", 3)]


def features(rules: Cataclysm, table: Table) -> dict[str, float]:
    settings, battle = rules.settings, table.battle
    board, fighters = Board(settings, battle), battle.fighters
    heroes, villain = board.standing(HEROES), fighters[VILLAIN]
    damage = {seat: damage_by_distance(settings, fighters[seat], seat) for seat in (*heroes, VILLAIN)}
    # Until the Villain's next turn, only the Heroes who have yet to play can strike.
    first = [] if battle.mover == VILLAIN else [h for h in heroes if _plays_before_villain(board, h)]

    def distance(seat: int, target: int) -> int:
        return min(HORIZON, board.terrain.reach_needed(fighters[seat].tile, fighters[target].tile))

    def blow(seat: int, target: int) -> float:
        return damage[seat][distance(seat, target)]

    def share(seat: int) -> float:
        return _lasts(fighters[seat]) / stats.max_hp(settings, fighters[seat])

    lead = sum(map(share, heroes)) / len(HEROES) - share(VILLAIN)
    heroes_hp = sum(_lasts(fighters[hero]) for hero in heroes)
    outlasts = log((heroes_hp + 10) / (_lasts(villain) + 10))
    outhits = log((sum(damage[hero][_CLOSE] for hero in heroes) + 5) / (damage[VILLAIN][_CLOSE] + 5))
    progress = battle.level / MAX_LEVEL
    builds = {
        f"{name}_{trait}": value
        for name, side in (("heroes", heroes), ("villains", [VILLAIN]))
        for trait, value in _build(settings, [fighters[seat] for seat in side]).items()
    }
    return builds | {
        "heroes": 1.0,
        "progress": progress,
        "rotation": min(_LONG_MATCH, battle.rotation) / 10,
        "race": _race(
            [(_lasts(fighters[hero]), damage[hero][_CLOSE]) for hero in heroes],
            _lasts(villain),
            damage[VILLAIN][_CLOSE],
        ),
        "distance": sum(min(_FAR, distance(hero, VILLAIN)) for hero in heroes) / len(heroes) / 8,
        "villain_to_play": float(battle.mover == VILLAIN),
        "lead": lead,
        "late_lead": lead * progress,
        "outlasts": outlasts,
        "late_outlasts": outlasts * progress,
        "outhits": outhits,
        "late_outhits": outhits * progress,
        "fallen": len(HEROES) - len(heroes),
        "frailest": min(map(share, heroes)),
        "height": sum(board.rise(fighters[hero].tile, villain.tile) for hero in heroes) / len(heroes),
        "first_to_play": len(first) / len(HEROES),
        "first_blows": min(1.5, sum(blow(hero, VILLAIN) for hero in first) / _lasts(villain)),
        "heroes_blows": min(1.5, sum(blow(hero, VILLAIN) for hero in heroes) / _lasts(villain)),
        "villains_blow": min(1.5, max(blow(VILLAIN, hero) / _lasts(fighters[hero]) for hero in heroes)),
        "villains_sweep": min(1.5, max(blow(VILLAIN, hero) for hero in heroes) / heroes_hp),
    }


def _build(settings: Settings, side: Sequence[Fighter]) -> dict[str, float]:
    """What a side's cards and points give it, besides damage."""
    kits = [settings.kit(fighter) for fighter in side]
    return {
        "size": sum(stats.max_hp(settings, fighter) for fighter in side) / 100,
        "recovery": sum(stats.recovery(settings, fighter) for fighter in side) / 5,
        "armour": sum(settings.special(fighter, "armour") for fighter in side),
        "steps": fmean([stats.free_steps(settings, fighter) for fighter in side]) / 5,
        "shoves": fmean([any(each.effect("push") or each.effect("pull") for each in kit) for kit in kits]),
    }


def _race(heroes: Sequence[tuple[int, float]], villains_hp: int, villains_damage: float) -> float:
    """From each Hero's HP and damage: what they deal against what they must, if the softest fall first."""
    turns = dealt = 0.0
    for hp, damage in sorted(heroes, key=lambda hero: hero[0] / (hero[1] + 1)):
        turns += hp / (villains_damage + 5)
        dealt += turns * (damage + 1)
    return log((dealt + 10) / (villains_hp + 10))


def _plays_before_villain(board: Board, hero: int) -> bool:
    battle = board.battle
    if board.settings.free_order:
        return hero == battle.mover or not board.has_started(hero)
    now = battle.order.index(battle.mover)
    coming = battle.order[now:] + battle.order[:now]
    return coming.index(hero) < coming.index(VILLAIN)


def _lasts(fighter: Fighter) -> int:
    """The damage that it would take to defeat a character that stands."""
    burning = sum(each.amount * each.turns for each in fighter.conditions if each.kind == "burn")
    return max(1, fighter.hp + fighter.shield - burning)
