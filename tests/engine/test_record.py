import json
from contextlib import suppress
from functools import cache
from itertools import islice
from random import Random

import pytest

from engine import record
from engine.registry import GAMES
from tests.support import random_play


@cache
def exported(game, finished=True):
    match = list(islice(random_play(game, 1), 60))[-1]
    if finished and not match.outcome:
        match = match.resign(match.seats[-1])
    return record.export(match, match.log, ["a"] * len(match.seats))


def altered(game, change):
    data = json.loads(exported(game))
    change(data)
    return json.dumps(data).encode()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_true_record_verifies_however_it_was_saved(game, encoding):
    text = json.dumps(json.loads(exported(game)), indent=2).replace("\n", "\r\n")
    checked = record.verify(text.encode(encoding))
    assert checked.rolls and checked.current_content


def change_a_roll(data):
    sides, face = data["log"][0]["rolls"][1]
    data["log"][0]["rolls"][1] = [sides, face % sides + 1]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (change_a_roll, "roll 2 of entry 0"),
        (lambda data: data.update(seed="00"), "seed does not match"),
        (lambda data: data["log"][3].update(action="fly"), "entry 3 .* not legal"),
        (lambda data: data["log"][2]["events"][0].update(text="x"), "entry 2 .* says 'x'"),
        (lambda data: data["log"].pop(), "outcome"),
        (lambda data: data["outcome"].update(winners=[]), "outcome"),
        (lambda data: data["public_log"].pop(), "public_log"),
        (lambda data: data.update(content=[]), "content_hash"),
        (lambda data: data.update(rules_version=0), "other rules"),
        (lambda data: data.update(longtable_record=3), "format 3"),
    ],
)
def test_the_first_alteration_is_named(change, named):
    with pytest.raises(record.BadRecord, match=named):
        record.verify(altered("soul-gems", change))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a Longtable"),
        (b"[" * 100_000, "not a Longtable"),
        (b"\xff\x00", "not a Longtable"),
        (b" " * (10 * 2**20 + 1), "at most 10 MiB"),
    ],
    ids=["empty", "deep", "binary", "huge"],
)
def test_what_is_not_a_record_is_refused(data, cause):
    with pytest.raises(record.BadRecord, match=cause):
        record.verify(data)


def test_a_live_record_or_another_hash_is_refused():
    with pytest.raises(record.BadRecord, match="still being played"):
        record.verify(exported("cataclysm", finished=False))
    with pytest.raises(record.BadRecord, match="hash that was posted"):
        record.verify(exported("soul-gems"), "0" * 64)


@pytest.mark.parametrize("game", GAMES)
def test_a_mangled_record_is_refused_or_still_tells_the_same_match(game):
    rng, truth, refused = Random(0), record.verify(exported(game)).match.snapshot(), 0

    def mangle(node):
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node[key], dict | list) and node[key] and rng.random() < 0.85:
            mangle(node[key])
        else:
            node[key] = rng.choice([None, -1, 7, 2**70, 1.5, "", "end", "play", [], {}, [[]], True])

    for _ in range(80):
        refused += 1
        with suppress(record.BadRecord):
            assert record.verify(altered(game, mangle)).match.snapshot() == truth
            refused -= 1
    assert refused > 50
