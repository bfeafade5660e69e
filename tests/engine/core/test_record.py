import json
from contextlib import suppress
from functools import cache
from itertools import islice
from random import Random

import pytest

from engine import Match
from engine.core.edition import canonical_json, content_hash
from engine.core.events import Prose
from engine.core.record import BadRecord
from engine.play.verification import verify
from engine.registry import GAMES, find_game
from tests.example_game.events import Picked
from tests.example_game.hosting import registered
from tests.example_game.rules import Orchard
from tests.support import DATA, random_play

RELEASED_GAMES = ("soul-gems", "whisperer", "cataclysm")


@cache
def exported(game, finished=True):
    match = list(islice(random_play(game, 1), 60))[-1]
    if finished and not match.outcome:
        match = match.resign(match.seats[-1])
    return match.export(["a"] * len(match.seats))


def altered(game, change):
    data = json.loads(exported(game))
    change(data)
    return json.dumps(data).encode()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_true_record_verifies_however_it_was_saved(game, encoding):
    text = json.dumps(json.loads(exported(game)), indent=2).replace("\n", "\r\n")
    checked = verify(text.encode(encoding))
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
        (lambda data: data.update(longtable_record=4), "format 4"),
    ],
)
def test_the_first_alteration_is_named(change, named):
    with pytest.raises(BadRecord, match=named):
        verify(altered("soul-gems", change))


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
    with pytest.raises(BadRecord, match=cause):
        verify(data)


def test_a_live_record_or_another_hash_is_refused():
    with pytest.raises(BadRecord, match="still being played"):
        verify(exported("cataclysm", finished=False))
    with pytest.raises(BadRecord, match="hash that was posted"):
        verify(exported("soul-gems"), "0" * 64)


@pytest.mark.parametrize("game", GAMES)
def test_a_mangled_record_is_refused_or_still_tells_the_same_match(game):
    rng, truth, refused = Random(0), verify(exported(game)).match.snapshot(), 0

    def mangle(node):
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node[key], dict | list) and node[key] and rng.random() < 0.85:
            mangle(node[key])
        else:
            node[key] = rng.choice([None, -1, 7, 2**70, 1.5, "", "end", "play", [], {}, [[]], True])

    for _ in range(80):
        refused += 1
        with suppress(BadRecord):
            assert verify(altered(game, mangle)).match.snapshot() == truth
            refused -= 1
    assert refused > 50


def released(game, kind):
    return (DATA / f"release-0.1-{game}-{kind}.json").read_bytes()


@pytest.mark.parametrize("game", RELEASED_GAMES)
def test_records_of_both_formats_verify_after_every_event_is_reworded(game, monkeypatch):
    records = released(game, "record"), exported(game)
    assert [json.loads(data)["longtable_record"] for data in records] == [1, 3]
    monkeypatch.setattr(find_game(game).rules, "word", lambda rules, event: "In other words.")
    for data in records:
        assert verify(data).match.outcome


@pytest.fixture
def orchard():
    """A whole match's record, as data."""
    with registered():
        *_, match = random_play("orchard", 0)
        yield json.loads(match.export("ab"))


@pytest.mark.parametrize(
    ("events", "named"),
    [
        (lambda event: [event | {"apples": 99}], "entry 3 .* says 99 for the apples of a Picked"),
        (lambda event: [event | {"seats": [0]}], r"entry 3 .* says \[0\] for the seats"),
        (lambda event: [event, event], "entry 3 .* has 2 events"),
        (lambda event: [], "entry 3 .* has 0 events"),
        (lambda event: [{"text": "Player 1 picks 99 apples."}], "entry 3 .* says"),
        (lambda event: [event | {"type": "Stolen"}], "entry 3 .* cannot be read"),
    ],
)
def test_an_altered_fact_is_named(orchard, events, named):
    assert verify(json.dumps(orchard).encode()).prose_entries == 0
    orchard["log"][3]["events"] = events(*orchard["log"][3]["events"])
    with pytest.raises(BadRecord, match=named):
        verify(json.dumps(orchard).encode())


def test_an_old_entry_that_said_nothing_may_have_an_event_today(orchard):
    orchard["log"][1]["events"] = [{"text": orchard["public_log"][0]}]
    orchard["log"][2]["events"] = []
    del orchard["public_log"][1]
    assert verify(json.dumps(orchard).encode()).prose_entries == 3


@pytest.mark.parametrize("game", RELEASED_GAMES)
def test_a_match_saved_in_format_1_keeps_its_words_plays_on_and_verifies(game):
    saved = released(game, "match")
    events = [event for entry in json.loads(saved)["log"] for event in entry.get("events", ())]
    match = Match.loads(saved)
    assert match.view(None).events and not any(isinstance(e, Prose) for e in match.view(None).events)
    assert [line.text for line in match.events(None)] == [e["text"] for e in events if e.get("seats") is None]
    for _ in range(6):
        match = match.play(match.waiting_on[0], match.advise(match.waiting_on[0], "easy"))
    match = Match.loads(match.dumps()).resign(match.seats[-1])
    checked = verify(match.export(["a"] * len(match.seats)))
    assert checked.match.snapshot() == match.snapshot()


def test_a_match_saved_as_prose_gets_back_the_facts_that_its_picture_marks():
    with registered():
        match = Match.new("orchard", b"seed").play(0, "pick c")
        saved = json.loads(match.dumps()) | {"format": 1}
        saved["log"][1]["events"] = [{"text": "As it was put then."}]
        loaded = Match.loads(json.dumps(saved))
        for each in (loaded, Match.loads(loaded.dumps())):
            assert each.view(None).events == match.view(None).events != ()
            assert [line.text for line in each.events(None)] == ["As it was put then."]


def with_content(game, change):
    def change_and_hash(data):
        change(data["content"])
        data["content_hash"] = content_hash(canonical_json(data["content"]))

    return altered(game, change_and_hash)


def leaves(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from leaves(node[key])


@pytest.mark.parametrize("game", ["whisperer", "cataclysm"])
def test_altered_content_with_a_true_hash_is_refused_or_reported(game):
    rng, refused = Random(0), 0

    def mangle(content):
        """Every field of one name is changed, so that the change reaches the cards that were played."""
        found = list(leaves(content))
        name = rng.choice(sorted({key for _, key in found if isinstance(key, str)}))
        spots = [(node, key) for node, key in found if key == name]
        others = [node[key] for node, key in spots]
        value = rng.choice([-1, 0, 9999, 2**62, "", "x", [], None, *rng.choices(others, k=4)])
        for node, key in spots:
            node[key] = value

    for _ in range(40):
        data = with_content(game, mangle)
        try:
            checked = verify(data)
        except BadRecord:
            refused += 1
        else:
            assert checked.current_content == (json.loads(data) == json.loads(exported(game)))
    assert refused >= 10


def test_content_that_would_count_for_ever_is_refused():
    with pytest.raises(BadRecord, match=r"cannot be played.*<= 10"):
        verify(with_content("whisperer", lambda content: content["cards"][0].update(cost=2**62)))


def test_an_action_that_never_ends_is_refused(orchard, monkeypatch):
    def for_ever(rules, state, seat, words, act):
        for apples in range(10**6):
            act.report(Picked(seat, "a", apples))

    monkeypatch.setattr(Orchard, "after", for_ever)
    with pytest.raises(BadRecord, match="never comes to an end"):
        verify(json.dumps(orchard).encode())
