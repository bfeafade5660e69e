"""`simulate`, `verify` and `review` with a pack."""

import json
from pathlib import Path
from random import Random

import pytest

from engine import Match
from engine.core.edition import canonical_json, content_hash
from engine.core.events import Ending
from engine.play import simulation
from engine.registry import edition, read_pack
from tests.bot.cli.test_cli import longtable, refusal

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*.toml"))
OGRE = """game = "cataclysm"
name = "[bold]Ogres"
[[character]]
name = "Big Ogre"
villain = true
hp = 999
special = { name = "Hide", kind = "armour", amount = 3 }
talents = [
    { name = "Thump", cost = 2, target = "enemy", reach = 10, power = 100, effects = ["damage"] },
    { name = "Sulk", cost = 2, target = "self", power = 2, effects = ["heal"] },
]
"""
GEMS = 'game = "soul-gems"\nname = "Tough"\n[numbers]\nking_health = {}\n'


def simulate(text, game, *arguments):
    Path("pack.toml").write_text(text)
    return longtable("simulate", game, "--pack", "pack.toml", "--jobs", 1, "--players", "easy", *arguments)


def test_a_packs_character_is_played_unasked_and_its_findings_come_first():
    name, heading, *_ = simulate(OGRE, "cataclysm", "--games", 1).stdout.splitlines()
    assert name == "[bold]Ogres" and heading.startswith("1 simulated match")
    report = json.loads(simulate(OGRE, "cataclysm", "--games", 3, "--json").stdout)
    assert report["usage"]["pick"]["Big Ogre"]["rate"] == 1 and report["pack"] == name


def test_a_packs_character_can_be_named():
    result = simulate(OGRE, "cataclysm", "--games", 2, "--characters", "any,any,any,Big Ogre", "--json")
    assert json.loads(result.stdout)["usage"]["pick"]["Big Ogre"]["games"] == 2


def test_a_bad_pack_and_another_games_are_refused():
    assert "not for Whisperer" in refusal(simulate(OGRE, "whisperer"))
    result = simulate(OGRE.replace("villain", "vilain"), "cataclysm")
    assert result.exit_code == 1 and result.stderr == longtable("pack", "check", "pack.toml").stderr


def test_a_crash_is_told_and_fails_the_command(monkeypatch):
    monkeypatch.setattr(simulation, "advise", lambda *_: {}["imp"])
    result = simulate(OGRE, "cataclysm", "--games", 2)
    assert result.exit_code == 1 and "2 matches crashed" in result.stderr and "KeyError" in result.stderr


def export(king_health):
    pinned = edition("soul-gems", {}, read_pack(GEMS.format(king_health).encode()).content_json)
    Path("record.json").write_bytes(Match.begin(pinned, b"seed").resign(0).export("ab"))


@pytest.mark.parametrize("command", ["verify", "review"])
def test_a_record_names_its_pack_in_text_that_a_terminal_will_not_act_on(command):
    export(21)
    record = json.loads(Path("record.json").read_text())
    record["content"]["pack"] = "Tough\x1b\n"
    record["content_hash"] = content_hash(canonical_json(record["content"]))
    Path("record.json").write_text(json.dumps(record))
    result = longtable(command, "record.json")
    assert result.exit_code == 0 and "with the pack “Tough”" in result.stdout


def test_a_pack_that_leaves_the_chances_behind_is_reviewed_without_them():
    export(60)
    assert "too much for chances to be told" in longtable("review", "record.json").stdout


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_the_record_of_each_example_verifies_without_it(example):
    pack = read_pack(example.read_bytes())
    match = Match.begin(edition(pack.game.id, {}, pack.content_json), b"seed")
    while match.turn < 3:
        match = simulation.play_as("easy", match, match.waiting_on[0], Random(0))
    Path("record.json").write_bytes(match.end(Ending.FORFEIT, match.edition.game.opponents(0)).export("abcd"))
    assert f"with the pack “{pack.name}”" in longtable("verify", "record.json").stdout
