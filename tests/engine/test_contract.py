"""What every registered game must do, and the example game too."""

import re
from contextlib import suppress
from functools import cache
from itertools import islice, pairwise
from random import Random

import pytest

import images
from engine import IllegalAction, Match, recommended
from engine.core import wording
from engine.core.events import Prose
from engine.core.game import Level
from engine.core.log import decode_entry, encode_entry
from engine.match import TURN_LIMIT
from engine.play import search
from engine.play.players import advise
from engine.registry import GAMES, find_game
from tests.example_game.hosting import registered
from tests.support import random_play

pytestmark = pytest.mark.parametrize("game", [*GAMES, "orchard"])

FULL_GAMES = ("soul-gems", "whisperer", "cataclysm")
"""These must also have what the contract leaves optional."""


@pytest.fixture(autouse=True)
def example_game(monkeypatch):
    monkeypatch.setitem(search.EFFORT, Level.HARD, search.EFFORT[Level.NORMAL])
    with registered():
        yield


@cache
def played(game):
    """Whole random matches that between them use every value of every option."""
    options = find_game(game).options
    return [
        list(random_play(game, seed, {o.key: o.values[seed % len(o.values)].key for o in options}))
        for seed in range(max([3, *(len(option.values) for option in options)]))
    ]


def positions(game, count):
    """The set-up, then positions from all over the matches."""
    later = [match for matches in played(game) for match in matches[6:-1]]
    return played(game)[0][:-1][:6] + Random(0).sample(later, min(count, len(later)))


def branches(match, seat, rng, words=()):
    """Steps of the tree: every verb, and a few of the options under each step."""
    step = match.choices(seat, words)
    yield words, step
    for option in rng.sample(
        step.options, min(len(step.options), 3 if len(words) < 3 else 1) if words else len(step.options)
    ):
        yield from branches(match, seat, rng, (*words, option.token))


def test_matches_end(game):
    for matches in played(game):
        last = matches[-1]
        assert last.waiting_on == ()
        assert last.status.round <= TURN_LIMIT + 1
        assert last.outcome.winners in [(), *(side.seats for side in last.edition.game.sides)]
        assert last.outcome.reason and last.outcome.way
        assert all(match.waiting_on for match in matches[:-1])
        assert all(not last.choices(seat).options for seat in last.seats)


def test_every_branch_ends_in_a_legal_action(game):
    rng = Random(1)
    for match in positions(game, 40):
        before = match.snapshot()
        for seat in match.seats:
            for words, step in branches(match, seat, rng):
                assert step.complete or step.options or (not words and seat not in match.waiting_on), words
                if step.complete:
                    assert match.play(seat, " ".join(words)).log[-1].seat == seat
                    assert match.parse(seat, " ".join(words).upper()) == words
                else:
                    with pytest.raises(IllegalAction):
                        match.play(seat, " ".join(words))
        assert match.snapshot() == before


def test_steps_hold_what_the_panel_needs(game):
    rng = Random(2)
    for match in positions(game, 25):
        for seat in match.waiting_on:
            for words, step in branches(match, seat, rng):
                tokens = [option.token for option in step.options]
                assert len(set(tokens)) == len(tokens)
                assert all(re.fullmatch(r"\S{1,40}", token) for token in tokens)
                assert step.prompt or not (step.options and words), words
                assert len(step.prompt) <= 600
                for option in rng.sample(step.options, min(4, len(tokens))):
                    following = match.choices(seat, (*words, option.token))
                    assert following.complete or not option.final, (words, option)
                    assert following.commit or option.final or not following.complete, (words, option)
                    assert 0 < len(option.label + option.price) <= 66, option
                    assert option.price or not option.cost, option


def test_anything_else_is_refused_with_a_reason(game):
    rng = Random(3)
    samples = positions(game, 25)
    actions = [entry.action.split() for matches in played(game) for entry in matches[-1].log if entry.action]
    junk = ["", "z9", "-1", "lp=", "=", "9" * 30, "²", "\0", "é", "@everyone"]
    refused = 0
    for match in samples:
        for seat in match.seats:
            for _ in range(40):
                words = list(rng.choice(actions))
                if rng.random() < 0.6:
                    place = rng.randrange(len(words) + 1)
                    words[place : place + rng.randrange(2)] = [rng.choice(junk + rng.choice(actions))]
                try:
                    after = match.play(seat, " ".join(words))
                except IllegalAction as refusal:
                    refused += 1
                    assert len(str(refusal).split()) >= 3
                    with suppress(IllegalAction):
                        assert not match.choices(seat, match.parse(seat, " ".join(words))).complete, words
                else:
                    played_words = after.log[-1].action.split()
                    assert match.choices(seat, played_words).complete, words
                    assert played_words[0] in {option.token for option in match.choices(seat).options}
    assert refused > len(samples)


def test_dumps_and_loads_round_trip(game):
    for match in [*positions(game, 6), played(game)[0][-1]]:
        text = match.dumps()
        loaded = Match.loads(text)
        assert loaded.dumps() == text
        assert loaded.state == match.state
        assert all(loaded.view(seat) == match.view(seat) for seat in (None, *match.seats))


def test_every_event_is_stored_whole_and_has_words(game):
    for matches in played(game):
        last = matches[-1]
        for entry in last.log:
            assert decode_entry(last.edition.game, encode_entry(entry)).events == entry.events
            for line in wording.lines(last.edition.rules, entry.events):
                assert line.text.strip() and "None" not in line.text.split(), line
                assert not isinstance(line.event, Prose), line


def test_the_log_replays_to_the_same_state(game):
    for matches in played(game):
        last = matches[-1]
        replayed = Match.new(game, last.seed, last.edition.options)
        for entry in last.log[1:]:
            replayed = replayed.redo(entry)
        assert replayed.dumps() == last.dumps()


def test_default_actions_soon_end_the_wait(game):
    for match in positions(game, 30):
        seat, turn = match.waiting_on[0], match.turn
        for _ in range(40):
            action = match.default_action(seat)
            assert action.split()[0] in {option.token for option in match.choices(seat).options}
            match = match.play(seat, action)
            if seat not in match.waiting_on or match.turn != turn:
                break
        else:
            pytest.fail(f"still waiting after {match.log[-1].action}")


def test_undo_restores_the_position_unless_something_was_rolled_or_handed_over(game):
    undone = 0
    for matches in played(game):
        for before, after in islice(pairwise(matches), 150):
            entry = after.log[-1]
            if after.can_undo(entry.seat):
                assert not entry.rolls and after.turn == before.turn
                assert after.undo(entry.seat).state == before.state
                undone += 1
    assert undone or game not in FULL_GAMES


def test_an_imagined_state_looks_and_plays_the_same_to_its_seat(game):
    for match in positions(game, 30):
        rules = match.edition.rules
        for seat in match.waiting_on:
            table = match.view(seat).table
            imagined = rules.imagine(table, Random(4))
            assert rules.table(imagined, seat) == table
            assert rules.choices(imagined, seat, ()) == match.choices(seat)


@pytest.mark.parametrize("level", Level)
def test_computer_players_act_legally_and_repeatably(game, level):
    for match in positions(game, 3 if level == "hard" else 15):
        seat = match.waiting_on[0]
        first, second = (advise(match.edition, level, seat, match.view(seat).table, Random(5)) for _ in "12")
        assert first == second
        assert first.words[0] in {option.token for option in match.choices(seat).options}
        assert first.why or level != "normal"
        assert len(match.follow(seat, first).log) > len(match.log)


def test_every_view_has_text_and_a_picture(game):
    for match in [*positions(game, 4), played(game)[0][-1]]:
        for seat in (None, match.seats[-1]):
            picture = images.board(match.view(seat))
            assert picture.data.startswith(b"\x89PNG") and len(picture.data) <= 200_000
            assert 0 < len(picture.alt) <= 1024
            assert match.describe(seat)


def test_the_guide_fits_in_messages(game):
    found = find_game(game)
    topics = found.guide(found.content()).split("\n## ")[1:]
    assert len(topics) >= (5 if game in FULL_GAMES else 1)
    assert all(len(topic) <= 1800 and "\n|" not in topic for topic in topics)
    assert found.credit in found.guide(found.content())


def test_what_a_lobby_offers_can_be_played(game):
    found = find_game(game)
    for options in (recommended(game), found.guided_options, *(preset.options for preset in found.presets)):
        assert Match.new(game, b"", options, plain=True).edition.options.items() >= options.items()
    if game in FULL_GAMES:
        assert set(found.players) == {Level.EASY, Level.NORMAL, Level.HARD}
        assert any(
            found.lessons(match.edition.rules, match.table(match.waiting_on[0]), ())
            for match in positions(game, 5)
        )
