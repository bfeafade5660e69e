"""Reviews, in Discord and on the command line."""

import json
import zlib
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from sqlmodel import delete
from typer.testing import CliRunner

from bot.cli import app
from bot.service import servers
from bot.service.accounts import privacy
from bot.service.lifecycle import progress, starting
from bot.service.packs import finding, uploads
from bot.service.past import history, reviews
from bot.store.tables import OutboxRow
from bot.values import Person, Terms, Venue
from cogs.match.review import ShowMistake
from cogs.match.tries import TryFrom
from engine import Match
from engine.core.game import Level
from engine.play.simulation import play_as
from engine.registry import find_game, read_pack
from tests.world import full_text, labels, picture

IDLE = None


def played_out(tx, game, venue, people, levels, pack=None):
    """A whole match, without its posts. The first side's level is `IDLE` if it only ends its turns."""
    stored, rng = starting.start_match(tx, Terms(find_game(game), venue, pack=pack), people), Random(0)
    while not (match := stored.match).outcome:
        seat = match.waiting_on[0]
        level = levels[seat == match.seats[-1]]
        after = play_as(level, match, seat, rng) if level else match.play(seat, match.default_action(seat))
        progress.advance(tx, stored, after, None)
    tx.db.exec(delete(OutboxRow))


@pytest.fixture
async def lost(world, monkeypatch):
    """Alice has lost a match of Whisperer to Bob by doing nothing. Gives the jobs sent to the worker."""
    people = [Person(actor.id, name, name) for actor, name in ((world.alice, "Alice"), (world.bob, "Bob"))]
    venue = Venue(world.guild.id, world.channel.id, in_place=True)
    await world.app.write(played_out, "whisperer", venue, people, (IDLE, Level.EASY))
    jobs = []

    async def run(job, *arguments):
        jobs.append(job)
        return job(*arguments)

    monkeypatch.setattr(world.app.processes, "run", run)
    return jobs


async def test_a_loser_goes_over_a_mistake_and_tries_that_turn_again(world, lost):
    overview = await world.ask(world.alice, "match review")
    assert overview.flags.ephemeral and "fitted to simulated play" in full_text(overview)
    mistake = await world.press(world.alice, overview, "1 · Turn")
    assert "Alice lost" in full_text(mistake) and "made-up" in full_text(mistake)
    better = await picture(mistake)
    played = await world.press(world.alice, mistake, "Played")
    assert (await picture(played)) != better

    first = min((await world.app.read(reviews.kept, 1)).mistakes, key=lambda each: (each.seat, each.turn))
    await world.press(world.alice, played, "Try from here")
    again = await world.stored(2)
    assert again.match.table(0) == first.before.position(again.edition).table(0)
    assert again.seats[0].user_id == world.alice.id

    theirs = await world.ask(world.bob, "match review")
    assert "Review Alice" in labels(theirs) and len(lost) == 1


async def test_a_turn_of_a_review_is_one_picture_with_the_hand_and_leads_back(world, lost):
    turn = await world.choose(world.alice, await world.ask(world.alice, "match review"), "Turn 2")
    (only,) = turn.attachments
    hand = (await world.app.read(history.moment, 1, 4)).position.state.sides[0].hand
    assert "life" in only.description and hand[0].replace("-", " ") in only.description.lower()
    assert "Review" in labels(turn)


async def test_a_review_names_nobody_is_made_again_if_damaged_and_goes_with_its_server(world, lost):
    review = await world.app.reviewer.review(1)
    ((data,),) = world.sql("SELECT data FROM reviews")
    assert b"Alice" not in zlib.decompress(data) and b"%d" % world.alice.id not in zlib.decompress(data)
    (exported,) = (await world.app.read(privacy.export, world.alice.id))["reviews"]
    assert exported["match_id"] == 1 and {turn["seat"] for turn in exported["turns"]} == {0}

    world.sql("UPDATE reviews SET data = x'00'")
    assert await world.app.reviewer.review(1) == review and len(lost) == 2
    await world.app.write(reviews.keep, 1, replace(review, mistakes=(), threshold=None))
    assert await world.app.read(reviews.kept, 1) is None
    await world.app.write(privacy.erase, world.alice.id)
    assert (await world.app.read(privacy.export, world.alice.id))["reviews"] == []
    shown = full_text(await world.ask(world.bob, "match review"))
    assert "Alice" not in shown and "Player 1" in shown

    await world.app.write(servers.note_membership, [world.guild.id], False)
    await world.app.write(servers.forget, world.guild.id)
    assert not world.sql("SELECT 1 FROM reviews")


async def test_with_a_pack_that_hides_the_chances_a_missed_win_is_still_shown(world, monkeypatch):
    file = b'game = "whisperer"\nname = "Huge"\n[[token]]\nname = "Echo"\nattack = 12\nhealth = 12\n'
    await world.app.write(uploads.save, world.guild.id, world.alice.id, read_pack(file), file)
    pack = await world.app.read(finding.find, world.guild.id, "Huge")
    people = [Person(actor.id, name, name) for actor, name in ((world.alice, "Alice"), (world.bob, "Bob"))]
    venue = Venue(world.guild.id, world.channel.id, in_place=True)
    await world.app.write(played_out, "whisperer", venue, people, (IDLE, Level.RANDOM), pack)

    async def run_within(_, job, *arguments):
        return job(*arguments)

    monkeypatch.setattr(world.app.processes, "run_within", run_within)
    overview = await world.ask(world.bob, "match review")
    assert "too much for chances" in full_text(overview) and not overview.attachments
    mistake = await world.press(world.bob, overview, "1 · Turn")
    assert "Bob slipped" in full_text(mistake) and "Try from here" in labels(mistake)
    assert "points" not in full_text(overview) + full_text(mistake) + " ".join(labels(overview))
    assert await world.app.read(reviews.kept, 1)


async def test_a_review_that_runs_out_of_time_says_so_and_keeps_nothing(world, lost, monkeypatch):
    async def too_slow(*_):
        raise TimeoutError

    monkeypatch.setattr(world.app.processes, "run", too_slow)
    assert "took too long" in full_text(await world.ask(world.alice, "match review"))
    assert not world.sql("SELECT 1 FROM reviews")


async def test_nothing_of_a_live_match_is_reviewed_and_the_result_offers_it(world):
    await world.begin("whisperer")
    await world.reach_turn(2)
    answers = [await world.ask(world.alice, "match review")]
    for control in (ShowMistake(1, 0, 0), TryFrom(1, 1, 1)):
        answers.append(await world.press_id(world.carol, control.id))
    assert all("once it is over" in full_text(each) and not each.attachments for each in answers)

    await world.resign(world.alice)
    # This one is made in the real worker.
    overview = await world.press(world.carol, await world.last_post(), "Review")
    assert "Choices lost" in full_text(overview)


def test_the_command_line_reviews_a_record_and_refuses_a_live_one(tmp_path):
    match, path = Match.new("whisperer", b"record"), tmp_path / "record.json"
    while match.turn < 11:
        match = match.play(match.waiting_on[0], match.default_action(match.waiting_on[0]))
    path.write_bytes(match.export("ab"))
    refused = CliRunner().invoke(app, ["review", str(path)])
    assert refused.exit_code == 1 and "still being played" in refused.output

    path.write_bytes(match.resign(0).export("ab"))
    turns = json.loads(CliRunner().invoke(app, ["review", str(path), "--json"]).output)["turns"]
    assert [turn["turn"] for turn in turns] == list(range(1, 11))
    assert {turn["better"][0].split()[0] for turn in turns if turn["better"]} >= {"play"}
    assert set(turns[0]) == {"turn", "round", "seat", "chance", "lost", "luck", "better"}
    assert "Player 2: choices lost" in CliRunner().invoke(app, ["review", str(path)]).output


def test_a_record_from_the_first_release_is_reviewed():
    path = Path(__file__).parents[1] / "data" / "release-0.1-whisperer-record.json"
    turns = json.loads(CliRunner().invoke(app, ["review", str(path), "--json"]).output)["turns"]
    assert turns and [turn["turn"] for turn in turns] == list(range(1, len(turns) + 1))
