"""Whatever is done to a sound pack, it is told its problems, or else it can be stored and begun."""

import tomllib
from copy import deepcopy
from random import Random

import pytest

from engine import Match
from engine.core.edition import standard_content
from engine.core.packs.problems import BadPack
from engine.registry import GAMES, edition, find_game, read_pack
from tests.engine.generating import pack_file, seeds

ODD = ("", "?", "none", "\x00", "{0}", "Ж", 0, -1, 3, 10**20, 1.5, True, [], {}, [[]], [{}], [""], {"": 0})


def places(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def mutated(game, rng):
    sample, section = tomllib.loads(game.packs.sample()), rng.choice(game.packs.sections)
    if section.single:
        rows, names = [sample[section.key]], []
    else:
        names = [each.name for each in getattr(standard_content(game), section.field)]
        rows = [*sample.get(section.key, ()), {rng.choice(("name", "id")): rng.choice(names)}]
        rows[-1][rng.choice(section.kind.__struct_fields__)] = deepcopy(rng.choice((*ODD, *names[:2])))
        rows = rng.sample(rows, rng.randint(1, len(rows)))
    holder, key = rng.choice([place for row in rows for place in places(row)])
    holder[key] = rng.choice((holder[key], holder[key], [holder[key]], deepcopy(rng.choice(ODD))))
    left_out = rng.sample(names, rng.choice((0, 0, rng.randint(0, len(names)))))
    return pack_file(game.id, left_out, **{section.key: rows})


@pytest.mark.parametrize("game_id", GAMES)
def test_a_mutated_sample_is_refused_or_can_be_played(game_id):
    game, passed = find_game(game_id), []
    for seed in seeds(50):
        try:
            pack = read_pack(mutated(game, Random(seed)))
        except BadPack:
            continue
        pinned = edition(game_id, game.recommended_for(pack.content), pack.content_json)
        assert pinned.content == pack.content and game.cards(pack.content)
        assert Match.begin(pinned, b"seed").waiting_on
        passed.append(seed)
    assert 0 < len(passed) < len(seeds(50))
