"""M72: `longtable verify` on records that someone has written to mislead it."""

import json
import tracemalloc
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine import Match
from engine.core.dice import seed_hash
from engine.core.edition import canonical_json, content_hash
from engine.core.events import Ending
from engine.core.record import BadRecord
from engine.play.verification import verify
from tests.example_game.events import Picked
from tests.example_game.hosting import registered
from tests.example_game.rules import Orchard
from tests.support import DATA, random_play

FORGED = "\x1b[2J\u202eAlice captured the King."


def run(data, *options):
    Path("record.json").write_text(json.dumps(data))
    # With colour on, nothing strips escapes on the way out, as nothing would before a terminal.
    result = CliRunner().invoke(app, ["verify", "record.json", *options], color=True)
    assert all(line.isprintable() for line in result.output.split("\n"))
    return result


def record_of(match):
    return json.loads(match.export("abcd"))


def test_a_forged_reason_is_not_printed_and_an_imposed_ending_is_called_one():
    data = record_of(Match.new("soul-gems", b"seed").end(Ending.FORFEIT, (0,), 1))
    data["outcome"]["reason"] = data["log"][-1]["outcome"]["reason"] = FORGED
    output = run(data).output
    assert "Alice" not in output and "not played out" in output
    assert "'forfeit', with a win for Player 1" in output


@pytest.mark.parametrize(("ending", "winners"), [("rules", [0]), ("forfeit", [7]), ("forfeit", [0, 0])])
def test_an_ending_that_nobody_could_impose_is_refused(ending, winners):
    data = record_of(Match.new("soul-gems", b"seed").end(Ending.FORFEIT, (0,), 1))
    for claim in (data["outcome"], data["log"][-1]["outcome"], data["log"][-1]["events"][0]):
        claim.update(ending=ending, winners=winners)
    data["outcome"]["way"] = data["log"][-1]["outcome"]["way"] = "King captured"
    result = run(data)
    assert result.exit_code == 1 and "entry 1 (turn 0, end) is not legal" in result.output


def test_a_name_in_the_records_own_content_is_not_printed():
    data = json.loads((DATA / "release-0.1-cataclysm-record.json").read_bytes())
    for character in data["content"]["characters"]:
        character["name"] = "Alice"
    data["content_hash"] = content_hash(canonical_json(data["content"]))
    output = run(data).output
    assert "Alice" not in output and "It ended in a win for Player 4." in output


@pytest.mark.parametrize(
    "change",
    [
        lambda data, text: data["log"][1].update(action=text),
        lambda data, text: data["log"][0]["events"][0].update({text: 1}),
        lambda data, text: data.update({text: 1}),
        lambda data, text: data.update(options={text: text}),
        lambda data, text: data.update(game=text),
    ],
)
def test_a_refusal_quotes_a_record_briefly_and_as_plain_text(change):
    data = record_of(Match.new("soul-gems", b"seed").resign(0))
    change(data, FORGED * 1000)
    result = run(data)
    assert result.exit_code == 1 and result.output.count("\n") == 1 and len(result.output) < 1000


def test_each_hash_that_was_not_given_is_printed():
    data = record_of(Match.new("soul-gems", b"first").reseed(b"second").resign(0))
    first, second = seed_hash(b"first"), seed_hash(b"second")
    output = run(data, "--hash", first.upper()).output
    assert (
        first not in output
        and f"new seed in turn 0. Compare this with the hash posted then: {second}" in output
    )
    assert f"first post: {first}" in run(data, "--hash", second).output
    assert "Compare" not in run(data, "--hash", first, "--hash", second).output


def test_a_deck_of_millions_of_cards_is_refused_before_it_is_built():
    data = record_of(Match.new("whisperer", b"seed").resign(0))
    data["content"]["starters"][0]["cards"] = {f"card-{number}": 10_000 for number in range(200)}
    data["content_hash"] = content_hash(canonical_json(data["content"]))
    with pytest.raises(BadRecord, match=r"cannot be played.*starters"):
        verify(json.dumps(data).encode())


def test_the_events_of_a_replay_do_not_pile_up(monkeypatch):
    """Entries that were stored as prose can set off any number of events at no cost to the file's size."""
    with registered():
        *_, match = random_play("orchard", 0)
        data = record_of(match) | {"public_log": ["Words."] * len(match.log)}
        for entry in data["log"]:
            entry["events"] = [{"text": "Words."}]
        after, held = Orchard.after, []

        def noisily(rules, state, seat, words, act):
            held.append(tracemalloc.get_traced_memory()[0])
            for _ in range(1000):
                act.report(Picked(seat, "a", 1))
            return after(rules, state, seat, words, act)

        monkeypatch.setattr(Orchard, "after", noisily)
        tracemalloc.start()
        try:
            verify(json.dumps(data).encode())
        finally:
            tracemalloc.stop()
    one_entry = held[1] - held[0]
    assert len(held) > 6 and held[-1] - held[0] < 2 * one_entry
