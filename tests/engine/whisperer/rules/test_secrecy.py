"""What is hidden from a seat changes nothing that the seat is shown."""

from dataclasses import replace
from random import Random

import pytest

import images
from engine import IllegalAction, Match
from engine.play.players import advise
from engine.whisperer import GAME
from images.registry import scene
from images.whisperer import PAINTER
from tests.engine.whisperer.support import (
    CONTENT,
    duel,
    invented,
    log,
    play,
    sampled_positions,
    side,
    with_secrets_changed,
)


def steps(match, seat, words=()):
    step = match.choices(seat, words)
    deeper = step.options if len(words) < 3 else ()
    return [step, *(steps(match, seat, (*words, option.token)) for option in deeper)]


def refusals(match, seat, actions):
    found = []
    for action in actions:
        try:
            match.play(seat, action)
        except IllegalAction as refused:
            found.append((action, str(refused)))
    return found


@pytest.mark.parametrize("seat", [0, 1, None])
def test_views_text_choices_and_refusals(seat):
    rng = Random(1)
    for match in sampled_positions():
        twin = with_secrets_changed(match, seat, rng)
        assert twin.view(seat) == match.view(seat)
        assert twin.describe(seat) == match.describe(seat)
        if seat is not None:
            cards = rng.sample(CONTENT.cards, 8)
            forms = ("play {}", "play {} high-tide", "play {}x", "mulligan {}", "attack a1 {}", "use {}")
            actions = [form.format(card.id) for card in cards for form in forms]
            assert steps(twin, seat) == steps(match, seat)
            assert refusals(twin, seat, actions) == refusals(match, seat, actions)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_pictures(seat):
    rng = Random(2)
    for match in sampled_positions()[::6]:
        twin = with_secrets_changed(match, seat, rng)
        for draw in (images.board,) if seat is None else (images.board, images.hand):
            assert draw(twin.view(seat)) == draw(match.view(seat))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_inspection_and_dangers_tell_nothing_hidden(seat):
    def shown(match):
        rules, table = match.edition.rules, match.table(seat)
        subjects = rules.subjects(table)
        warned = () if seat is None else rules.dangers(table, seat, ())
        return subjects, [rules.inspect(table, subject.key) for subject in subjects], warned

    rng = Random(5)
    assert sum(bool(shown(match)[0]) for match in sampled_positions()) > 30
    for match in sampled_positions():
        assert shown(with_secrets_changed(match, seat, rng)) == shown(match)


def test_only_its_holder_can_inspect_a_card_in_hand():
    match = duel(hand="kraken")
    for viewer in (0, 1, None):
        asked = replace(scene(match.view(viewer)), subject="hand.kraken")
        shown = (match.edition.rules.inspect(match.table(viewer), "hand.kraken"), PAINTER.detail(asked))
        assert list(map(bool, shown)) == [viewer == 0] * 2


def test_a_forecast_does_not_know_the_top_of_the_deck():
    digger = invented(
        "digger",
        "swift",
        abilities=[{"when": "cast", "effects": [{"do": "mill", "amount": 1}, {"do": "revive", "amount": 9}]}],
    )
    first, second = (
        duel(hand="digger", deck=deck, extra=[digger]) for deck in ("kraken spark", "spark kraken")
    )
    assert first.choices(0, ("play",)) == second.choices(0, ("play",))


def test_the_log_of_a_set_up_tells_nothing_of_the_other_deck_or_hand():
    matches = [
        play(Match.new("whisperer", b"same", plain=True), f"deck {deck}", "deck wind")
        for deck in ("fire", "dark")
    ]
    swapped = matches[1].choices(0, ("mulligan",)).options[0].token
    first = play(matches[0], "keep", "keep", "end", "end")
    second = play(matches[1], f"mulligan {swapped}", "keep", "end", "end")
    for viewer in (1, None):
        assert log(first, viewer) == log(second, viewer)
        assert first.view(viewer) == second.view(viewer)
    assert log(first, 0) != log(second, 0)


def test_a_draw_is_named_only_to_whoever_draws():
    match = play(duel(hand="pearl-diver", deck="kraken", foe=side(deck="ghoul")), "pearl diver", "end")
    told = [
        [name for name in ("Kraken", "Ghoul") if name in " ".join(log(match, seat))] for seat in (0, 1, None)
    ]
    assert told == [["Kraken"], ["Ghoul"], []]


@pytest.mark.parametrize("level", list(GAME.players))
def test_computer_players_decide_the_same_whatever_is_hidden(level):
    for match in sampled_positions()[:: 14 if level == "hard" else 2]:
        seat = match.waiting_on[0]
        first, second = (
            advise(each.edition, level, seat, each.table(seat), Random(3))
            for each in (match, with_secrets_changed(match, seat, Random(4)))
        )
        assert first == second


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("pearl diver", "a draw"),
        ("attack a2 b1", "a draw"),
        ("ash hound", "a card being revealed"),
        ("spark player", "a card being revealed"),
    ],
)
def test_undo_stops_where_something_was_learnt(action, cause):
    start = duel("ash-hound reef-minnow windmill", "reef-shark", hand="pearl-diver ash-hound spark")
    barrier = play(start, action)
    match = play(barrier, "use windmill", "attack a1 b1").undo(0).undo(0)
    assert match.state == barrier.state and not match.can_undo(0)
    with pytest.raises(IllegalAction, match=cause):
        match.undo(0)


def test_undo_tells_the_other_seat_nothing_of_a_mulligan():
    dealt = play(Match.new("whisperer", b"same", plain=True), "deck fire", "deck wind")
    for action in ("keep", "mulligan all"):
        match = dealt.play(0, action)
        assert not match.can_undo(0) and not match.can_undo(1)
        with pytest.raises(IllegalAction, match="another player's action"):
            match.undo(1)
