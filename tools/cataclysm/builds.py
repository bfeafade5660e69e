"""A search for each character's best builds: python -m tools.cataclysm.builds [--matches N] [--seed S]

`normal` plays every seat. Each match tries four builds at once, against the field found so far.
"""

from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from math import copysign, exp
from random import Random

from msgspec.structs import replace

from benchmarks.cataclysm.builds import Result, race, report, trial
from engine.cataclysm.content.loading import load_content
from engine.cataclysm.content.schema import MICROS, SKILLS, SLOTS, Ability, Build, Character, Content, Micro

GROWTHS: tuple[tuple[Micro, ...], ...] = (
    ("vitality",),
    ("vitality", "stamina"),
    ("accuracy",),
    ("accuracy", "vitality"),
    ("critical", "mastery"),
    ("willpower",),
    ("intelligence",),
    ("willpower", "vitality"),
)
MOST_SHARED = 2
_GENERATIONS, _SHORTLIST, _FINALISTS = 5, 10, 10
_HERO_SLOT_WEIGHTS = (1.0, 0.9, 0.65, 0.35)
"""A Hero has its later cards for less of the match."""
_SHRINKAGE = 25
"""In matches: how much evidence it takes to believe half of an effect."""
_TEMPERATURES = {False: 0.04, True: 0.09}
"""For a Hero and for the Villain, whose cards decide more. Lower favours what has done well more sharply."""
_OFF_SCHOOL = 0.15

Feature = tuple[object, ...]
Features = list[tuple[Feature, float]]


def _parts(character: Character, build: Build) -> Features:
    weights = (1.0,) * SLOTS if character.villain else _HERO_SLOT_WEIGHTS
    cards: Features = [((character.id, card), each) for card, each in zip(build.cards, weights, strict=True)]
    return [*cards, ((character.id, build.growth), 1.0), ((character.id,), 3.0)]


def _whole(character: Character, build: Build) -> Features:
    return [((character.id, build), 1.0), ((character.id,), 3.0)]


def fit(results: Sequence[Result], features: Callable[[Character, Build], Features]) -> dict[Feature, float]:
    """What each feature adds to its own side's lead: ridge regression, by coordinate descent."""
    rows: defaultdict[Feature, list[tuple[int, float]]] = defaultdict(list)
    for number, result in enumerate(results):
        for character, build in result.builds:
            for feature, weight in features(character, build):
                rows[feature].append((number, weight if character.villain else -weight))
    left = [result.lead + copysign(0.1, result.lead) for result in results]
    effects: defaultdict[Feature, float] = defaultdict(float)
    for _ in range(25):
        for feature in sorted(rows, key=len):
            pull = sum(left[number] * weight for number, weight in rows[feature])
            mass = sum(weight * weight for _, weight in rows[feature])
            change = (pull - _SHRINKAGE * effects[feature]) / (mass + _SHRINKAGE)
            effects[feature] += change
            for number, weight in rows[feature]:
                left[number] -= change * weight
    return effects


def draft(content: Content, effects: Mapping[Feature, float], character: Character, rng: Random) -> Build:
    """A build that favours what has done well, and cards that scale with where its points go."""

    def appeal(part: object) -> float:
        return exp(effects.get((character.id, part), 0) / _TEMPERATURES[character.villain])

    def points(growth: Sequence[Micro]) -> Counter[str]:
        return Counter(SKILLS[MICROS.index(micro) // 3] for micro in growth)

    home = points(list(Counter(character.points).elements())).most_common(1)[0][0]
    growths = list(dict.fromkeys((character.growth, *GROWTHS)))
    growth = rng.choices(growths, [appeal(each) * (1 if points(each)[home] else 0.3) for each in growths])[0]
    schools, cards = set(points(growth)), list[str]()
    while len(cards) < SLOTS:
        pool = [each for each in content.abilities if each.id not in cards]
        if not cards:
            pool = [each for each in pool if _opens(each)]
        odds = [
            appeal(each.id)
            * (1 if schools.intersection(each.skills) else _OFF_SCHOOL if each.scaling else 0.6)
            for each in pool
        ]
        cards.append(rng.choices(pool, odds)[0].id)
    return Build(tuple(cards), growth)


def _opens(card: Ability) -> bool:
    return bool(card.effect("damage")) and not card.trigger


def _finalists(content: Content, effects: Mapping[Feature, float], character: Character) -> list[Build]:
    """Those listed, and the most promising that differ enough from each other, with either of two growths."""

    def gain(part: object) -> float:
        return effects.get((character.id, part), 0)

    growths = sorted({character.growth, *GROWTHS}, key=lambda growth: (gain(growth), growth))[-2:]
    shortlist = sorted(content.abilities, key=lambda card: gain(card.id), reverse=True)[:_SHORTLIST]
    builds = []
    for cards in combinations(shortlist, SLOTS):
        if first := next(filter(_opens, cards), None):
            builds.append(Build((first.id, *(card.id for card in cards if card is not first)), growths[-1]))
    builds.sort(
        key=lambda build: -sum(effects.get(part, 0) * each for part, each in _parts(character, build))
    )
    found = distinct(builds, _FINALISTS // 2)
    return list(
        dict.fromkeys([*character.builds, *found, *(replace(each, growth=growths[0]) for each in found)])
    )


def distinct(ranked: Sequence[Build], most: int) -> list[Build]:
    """The first few, of which no two share more than two cards."""
    kept: list[Build] = []
    for build in ranked:
        if len(kept) < most and all(len({*build.cards} & {*each.cards}) <= MOST_SHARED for each in kept):
            kept.append(build)
    return kept


def search(content: Content, seed: str, matches: int) -> Iterator[str]:
    """Half of the matches evolve builds. The rest race the finalists, and then their better half."""
    results, effects = list[Result](), dict[Feature, float]()
    for generation in range(_GENERATIONS):
        choose, count = partial(draft, content, effects), matches // 2 // _GENERATIONS
        results += [trial(content, choose, f"{seed}:{generation}:{number}") for number in range(count)]
        effects = fit(results, _parts)
    for each in content.characters:
        cards = sorted(
            ((effects.get((each.id, card.id), 0), card.id) for card in content.abilities), reverse=True
        )
        yield f"{each.name} gains most from: {', '.join(f'{card} {gain:+.2f}' for gain, card in cards[:12])}"
    field = {each.id: _finalists(content, effects, each) for each in content.characters}
    results = race(content, field, f"{seed}:heats", matches // 4)
    leads = fit(results, _whole)
    for name, builds in field.items():
        field[name] = sorted(builds, key=lambda build: -leads[name, build])[: _FINALISTS // 2]
    yield from report(content, field, results + race(content, field, f"{seed}:race", matches // 4))


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tools.cataclysm.builds")
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", default="search")
    arguments = parser.parse_args()
    for line in search(load_content(), arguments.seed, arguments.matches):
        print(line, flush=True)
