"""How matches with a pack are set up: their maps, their trials, and whether chances mean anything."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import mean

from msgspec.structs import replace

from engine.cataclysm.content.loading import load_content
from engine.cataclysm.content.schema import SLOTS, Ability, Character, Content, Map
from engine.core.contract import Words
from engine.core.lineup import Lineup, Lot
from engine.core.options import MatchOption, Value
from engine.core.packs.schema import Change

_HEROES, _VILLAIN = (0, 1, 2), 3
_HOW_OFTEN = 0.5
"""The share of a trial's matches that one new thing is in."""
_WITH_CARDS, _EACH_CARD = 0.65, 0.7
"""The share of matches in which cards are dealt, and of those, the share for each."""
_LEEWAY, _ABILITY_LEEWAY = 1.3, 3
"""How far past the standard content's numbers the chances of winning are still told.

The model stays sound with one strong ability, but misjudges a Villain whose HP is a third higher.
"""

_Measures = Iterator[tuple[str, float]]


def map_option(content: Content) -> MatchOption:
    drawn = (Value(each.id, each.name) for each in content.maps)
    return MatchOption(
        "map", "Map", (Value("random", "Rolled"), *drawn, Value("generated", "Newly generated"))
    )


def recommended(content: Content) -> dict[str, str]:
    """A pack that brings maps plays on its first."""
    return {"map": own[0].id} if (own := own_maps(content)) else {}


def own_maps(content: Content) -> list[Map]:
    return [each for each in content.maps if each not in load_content().maps]


def own_cards(content: Content) -> list[Ability]:
    standard = set(load_content().abilities)
    return [each for each in content.abilities if each not in standard]


def unsuggested_cards(content: Content) -> list[Ability]:
    """Those of a pack's own that no character would be offered."""
    if not content.pack:
        return []
    suggested = {card for each in content.characters for slot in each.suggestions for card in slot}
    return [each for each in own_cards(content) if each.id not in suggested]


def own_characters(content: Content) -> list[Character]:
    """Those that are new or changed, in more than the advice that leaving a card out mends."""
    standard = {each.id: each for each in load_content().characters}
    return [
        each
        for each in content.characters
        if not (old := standard.get(each.id))
        or replace(each, suggestions=old.suggestions, builds=old.builds) != old
    ]


def trial_picks(content: Content, _changes: Sequence[Change], rng: Random) -> Lineup:
    """Characters and a map by lot, with the pack's own in about half of the matches, as are its cards."""
    own = {each.id for each in own_characters(content)}
    heroes = _draw([each for each in content.characters if not each.villain], own, len(_HEROES), rng)
    picked = [*heroes, *_draw([each for each in content.characters if each.villain], own, 1, rng)]
    actions: list[tuple[int, Words]] = [(seat, ("pick", each.id)) for seat, each in enumerate(picked)]
    lots = [Lot("Villain" if each.villain else "Hero", each.name, seat) for seat, each in enumerate(picked)]
    for seat, card in _deal(own_cards(content) if rng.random() < _WITH_CARDS else [], picked, rng):
        if seat == _VILLAIN:
            actions += [(seat, ("learn", usual)) for usual in _usual_beside(card, picked[seat], rng)]
        actions.append((seat, ("learn", card.id)))
        holder = "the Villain" if seat == _VILLAIN else "a Hero"
        lots.append(Lot("ability", card.name, seat, used_as="ability", holder=holder))
    maps = own_maps(content)
    drawn = rng.choice(maps if maps and rng.random() < _HOW_OFTEN else _others(content, maps))
    lots.append(Lot("map", drawn.name if drawn else "Newly generated", None))
    return Lineup({"map": drawn.id if drawn else "generated"}, tuple(actions), tuple(lots))


def _others(content: Content, own: list[Map]) -> list[Map | None]:
    return [*(each for each in content.maps if each not in own), None]


def _draw(side: list[Character], own: set[str], count: int, rng: Random) -> list[Character]:
    """The pack's own come first or last, each by the toss of a coin."""
    order = sorted(side, key=lambda each: rng.random() + (each.id in own and rng.choice((-1, 1))))
    return rng.sample(order[:count], count)


def _deal(cards: list[Ability], picked: list[Character], rng: Random) -> Iterator[tuple[int, Ability]]:
    """A card at most for each seat, and likelier for one whose points suit it."""
    seats = [*_HEROES, _VILLAIN]
    for card in rng.sample(cards, len(cards)):
        able = [seat for seat in seats if seat != _VILLAIN or not card.needs_ally]
        if able and rng.random() < _EACH_CARD:
            suited = [
                1 + sum(picked[seat].skill_points(skill) for skill in card.skills) ** 2 for seat in able
            ]
            seats.remove(seat := rng.choices(able, suited)[0])
            yield seat, card


def _usual_beside(card: Ability, villain: Character, rng: Random) -> list[str]:
    """The Villain's other cards. It keeps its first slot's, without which it loses whatever it is dealt."""
    kept: list[str] = []
    given_up = SLOTS - 1 if card.trigger else rng.randrange(1, SLOTS)
    for slot, suited in enumerate(villain.suggestions):
        if slot != given_up and (unheld := [each for each in suited if each not in (card.id, *kept)]):
            kept.append(rng.choice(unheld))
    return kept


def keeps_model(content: Content) -> bool:
    """The model weighs HP and damage, so it holds while no number is far from those it was fitted to."""
    return (
        _is_within(content, _traits, _LEEWAY)
        and _is_within(content, _effect_sizes, _ABILITY_LEEWAY)
        and all(map(_has_usual_hp, content.characters))
    )


def _has_usual_hp(character: Character) -> bool:
    """Near its own standard HP, which offsets its kit; or for a new one, near its side's average."""
    side = [each for each in load_content().characters if each.villain == character.villain]
    peers = [each for each in side if each.id == character.id] or side
    usual = mean(each.hp for each in peers), mean(each.flat_hp or each.hp for each in peers)
    own = character.hp, character.flat_hp or character.hp
    return all(usual[0] / _LEEWAY <= hp <= most * _LEEWAY for hp, most in zip(own, usual, strict=True))


def _is_within(content: Content, measures: Callable[[Content], _Measures], leeway: float) -> bool:
    greatest = dict(sorted(measures(load_content())))
    return all(value <= leeway * greatest.get(measure, 0) for measure, value in measures(content))


def _traits(content: Content) -> _Measures:
    for each in content.characters:
        yield "recovery", each.recovery
        yield f"special {each.special.kind}", each.special.amount + 1


def _effect_sizes(content: Content) -> _Measures:
    for ability in (*content.abilities, *(talent for each in content.characters for talent in each.talents)):
        for effect in ability.effects:
            size = effect.amount * max(1, effect.turns) or ability.power + ability.scaling / 10
            yield effect.kind, size
            yield f"{effect.kind} for its cost", size / ability.cost
