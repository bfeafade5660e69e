"""How the builds that the content lists fare against each other, with `normal` in every seat."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.cataclysm.playing import play, rules_for, share, villains_lead
from engine.cataclysm.content.schema import Build, Character, Content
from engine.core.act import Act


class Result(NamedTuple):
    builds: tuple[tuple[Character, Build], ...]
    lead: float
    """The Villain's."""


def trial(content: Content, choose: Callable[[Character, Random], Build], seed: str) -> Result:
    rng = Random(seed)
    cast = rng.sample([each for each in content.characters if not each.villain], 3)
    cast.append(rng.choice([each for each in content.characters if each.villain]))
    builds = tuple((each, choose(each, rng)) for each in cast)
    bound = (
        replace(each, growth=build.growth, suggestions=tuple((card,) for card in build.cards))
        for each, build in builds
    )
    rules = rules_for(replace(content, characters=tuple(bound)))
    state = rules.start(Act.imagined(rng))
    for seat, each in enumerate(cast):
        state = rules.apply(state, seat, ("pick", each.id), Act.imagined(rng))
    return Result(builds, villains_lead(rules, play(rules, state, rng)))


def race(content: Content, field: Mapping[str, Sequence[Build]], seed: str, matches: int) -> list[Result]:
    return [
        trial(content, lambda each, rng: rng.choice(field[each.id]), f"{seed}:{n}") for n in range(matches)
    ]


def listed(content: Content, seed: str, matches: int) -> Iterator[str]:
    field = {each.id: each.builds for each in content.characters}
    return report(content, field, race(content, field, seed, matches))


def report(content: Content, field: Mapping[str, Sequence[Build]], results: list[Result]) -> Iterator[str]:
    won: defaultdict[str, defaultdict[Build, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        for character, build in result.builds:
            won[character.id][build].append(result.lead > 0 if character.villain else result.lead < 0)
    for each in content.characters:
        fates = [fate for some in won[each.id].values() for fate in some]
        yield f"{each.name}: {share(sum(fates), len(fates))}"
        for build in field[each.id]:
            fates = won[each.id][build]
            yield f"  {share(sum(fates), len(fates))}: {' '.join(build.cards)}; {' '.join(build.growth)}"
    yield f"The Villain wins {share(sum(result.lead > 0 for result in results), len(results))}."
