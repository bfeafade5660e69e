"""How much the ground decides: how it is used, and what ignoring it costs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks.cataclysm.blind import blind, coverless
from benchmarks.cataclysm.playing import ends, play, rules_for, share
from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.content.schema import Ability, Content
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.rules.approach import cards_in_reach, is_attack
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.estimate import damage_by_tile
from engine.cataclysm.rules.state import HEROES, VILLAIN, Battle, State
from engine.core.act import Act


def _villain_wins(states: Iterable[State]) -> str:
    fates = [state.battle.fighters[VILLAIN].hp > 0 for state in states]
    return f"the Villain wins {share(sum(fates), len(fates))}"


def ignoring(content: Content, seed: str, matches: int) -> Iterator[str]:
    rules = rules_for(content)
    yield f"Against blind Heroes {_villain_wins(ends(rules, seed, matches, heroes=blind))}."
    yield f"Blind, {_villain_wins(ends(rules, seed, matches, villain=blind))}."


def answering(content: Content, seed: str, matches: int) -> Iterator[str]:
    """What the answers to a perch are worth."""

    def unshoving(ability: Ability) -> Ability:
        kept = tuple(effect for effect in ability.effects if effect.kind not in ("push", "pull"))
        return replace(ability, effects=kept) if kept else ability

    # Both sides draw on one Library, so the Heroes are given copies of its cards that move nobody.
    copies = tuple(replace(unshoving(card), id=f"still-{card.id}") for card in content.abilities)
    characters = tuple(
        each
        if each.villain
        else replace(
            each,
            suggestions=tuple(tuple(f"still-{card}" for card in slot) for slot in each.suggestions),
            talents=(unshoving(each.talents[0]), unshoving(each.talents[1])),
        )
        for each in content.characters
    )
    still = rules_for(replace(content, abilities=(*content.abilities, *copies), characters=characters))
    yield f"If the Heroes' cards neither push nor pull, {_villain_wins(ends(still, seed, matches))}."
    open_ground = ends(rules_for(content), seed, matches, heroes=coverless)
    yield f"If the Heroes take no account of sight, {_villain_wins(open_ground)}."


def _turns(rules: Cataclysm, rng: Random) -> list[Battle]:
    """A match, as each turn's Will is first there to spend."""
    found: dict[int, Battle] = {}

    def note(state: State) -> bool:
        if state.battle.phase == "action":
            found.setdefault(state.battle.turn, state.battle)
        return False

    play(rules, rules.start(Act.imagined(rng)), rng, until=note)
    return list(found.values())


def _attacking_dangers(board: Board, seat: int) -> list[int]:
    """The danger on each tile that a seat could attack from, the cheapest tile first."""
    costs = {board.occupied[seat]: 0} | board.destinations(seat)
    cards, damage = cards_in_reach(board, seat, costs, board.stride(seat)), damage_by_tile(board, seat)
    return [damage[tile] for tile in costs if any(is_attack(board, each) for each in cards.get(tile, ()))]


def use(content: Content, seed: str, matches: int) -> Iterator[str]:
    rules = rules_for(content)
    raised, tiles, rises = 0, defaultdict[str, Counter[int]](Counter), Counter[int]()
    avoided = defaultdict[str, list[float]](list)
    turns = [each for number in range(matches) for each in _turns(rules, Random(f"{seed}:{number}"))]
    for battle in turns:
        board, tile = Board(rules.settings, battle), battle.fighters[battle.mover].tile
        raised += board.terrain.heights[tile] > 0
        dangers = _attacking_dangers(board, battle.mover)
        if any(dangers):
            tiles[battle.map_name][tile] += 1
            for name, usual in (
                ("cheapest", dangers[0]),
                ("median", median(dangers)),
                ("worst", max(dangers)),
            ):
                avoided[name].append(1 - min(dangers) / usual if usual else 0)
            if battle.mover == VILLAIN:
                rise = min(board.rise(tile, board.occupied[hero]) for hero in board.standing(HEROES))
                rises[(rise > 0) - (rise < 0)] += 1
    yield f"{raised / len(turns):.1%} of {len(turns)} turns start on raised ground."
    for name, shares in avoided.items():
        yield f"The safest attacking tile avoids {median(shares):.1%} of the {name} one's danger."
    above, level, below = (rises[sign] / rises.total() for sign in (1, 0, -1))
    yield f"The Villain is above the highest Hero in {above:.0%}, level in {level:.0%}, below in {below:.0%}."
    for drawn in content.maps:
        held = tiles[drawn.name]
        for tile, count in held.most_common(1):
            yield f"{drawn.name}: the busiest tile is {NAMES[tile]}, with {count / held.total():.0%}."
