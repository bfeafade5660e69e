"""The tree of choices, typed actions and lessons."""

from contextlib import suppress
from random import Random

import pytest

from engine import IllegalAction, Match
from engine.core.contract import Place
from engine.whisperer import GAME
from engine.whisperer.text.lessons import COURSE
from tests.engine.whisperer.support import (
    CONTENT,
    devotion,
    duel,
    life,
    offered,
    play,
    refusal,
    sampled_positions,
    side,
    souls,
    tokens,
)


def busy():
    hand = "fireball reaper watchmans-brazier key-of-release"
    graveyard = "ghoul ghoul iron-snail"
    return duel("ash-hound wishing-well hermit-crab", "reef-shark wisp prism", hand=hand, graveyard=graveyard)


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("Cast  FIREBALL at Reef Shark", "play fireball b1"),
        ("burst fireball face", "play fireball:burst player"),
        ("play fireball B2 with Burst", "play fireball:burst b2"),
        ("Watchman’s Brazier", "play watchmans-brazier"),
        ("play Key of Release on Prism", "play key-of-release prism"),
        ("play reaper wisp, ghoul, ghoul, ash hound", "play reaper b2 ghoul ghoul:2 a1"),
        ("attack with ash hound the reef shark", "attack a1 b1"),
        ("activate Wishing Well on Hermit Crab", "use wishing-well a2"),
        ("End turn.", "end"),
        ("play fireball for 2 at Player 2", "play fireball:burst player"),
        ("play fireball for 3 at enemy Reef Shark", "play fireball b1"),
        ("play fireball at Reef Shark (B1)", "play fireball b1"),
        ("attack A1 Ash Hound B1 Reef Shark", "attack a1 b1"),
        ("attack their wisp with my hermit crab", "attack a2 b2"),
        ("A1 attacks B2", "attack a1 b2"),
        ("attack a1->b2", "attack a1 b2"),
        ("attack a1 a2 b1", "charge b1 a1 a2"),
        ("attack Reef Shark with Hermit Crab and Ash Hound", "charge b1 a2 a1"),
        ("attack b1 with all", "charge b1 a1 a2"),
        ("attack A1 + A2 B1", "charge b1 a1 a2"),
        ("charge B1 with A1+A2", "charge b1 a1+a2"),
        ("wishing well a2", "use wishing-well a2"),
    ],
)
def test_typed_actions_are_forgiven(typed, action):
    assert play(busy(), typed).log[-1].action == action


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("play firebal b1", "Did you mean Fireball?"),
        ("play key of relese on prism", "Did you mean Key of Release?"),
        ("play fireball at Player 1", "not “yourself”"),
        ("play kraken", "You have no Kraken in your hand."),
        ("play fireball a1", "any enemy: B1, B2 or player"),
        ("play fireball", "not finished"),
        ("attack b1 a1", "You have no soul"),
        ("dance", "You can play, attack, use or end."),
    ],
)
def test_refusals_give_the_reason(typed, reason):
    assert reason in refusal(busy(), typed)


def test_set_up_is_forgiven():
    dealt = play(Match.new("whisperer", b"", plain=True), "Fire", "choose the storm deck")
    assert [entry.action for entry in dealt.log[1:]] == ["deck fire", "deck storm"]
    assert (
        play(dealt, "keep this hand").state == play(dealt, "mulligan none").state == play(dealt, "keep").state
    )
    assert len(dealt.parse(1, "mulligan all")) == 6 and dealt.play(1, "mulligan all").waiting_on == (0,)


def test_a_buried_soul_and_its_twin_in_play_are_two_offerings():
    match = play(duel("ghoul", hand="wraith", graveyard="ghoul"), "play wraith ghoul a1")
    assert match.state.sides[0].banished == ("ghoul", "ghoul")


def test_at_most_eight_souls_are_given_up_once_the_cost_is_covered():
    match = duel(hand="ghoul", graveyard="cinder-imp spark ember-moth grave-rat " * 3)
    souls = tokens(match, "play", "ghoul")
    assert len(souls) == 9 and tokens(match, "play", "ghoul", *souls[:8]) == []
    assert len(play(match, " ".join(["play ghoul", *souls[:8]])).state.sides[0].banished) == 8
    assert "already pay" in refusal(match, " ".join(["play ghoul", *souls]))
    assert "no more than 8 souls" in GAME.guide(GAME.content())


def test_the_position_in_words_has_all_that_bears_on_an_attack():
    start = duel(enemy="powder-keg", hand="pearl-diver", deck="")
    text = play(start, "pearl diver").describe(None)
    assert "- A1 Pearl Diver 2/1, can attack souls.\n" in text
    assert "- B1 Powder Keg 1/2. Downfall: Deal 1 to every enemy soul and 2 to the opponent." in text
    assert "The next draw from the empty deck costs 2 life." in text


def test_a_name_that_fits_unlike_souls_is_not_guessed():
    assert "B1 (2/4) or B2 (2/3)" in refusal(
        duel(enemy="iron-snail iron-snail-1", hand="spark"), "spark iron snail"
    )


def test_a_refusal_points_to_the_price_that_can_be_paid():
    assert "Add “burst” to pay 2" in refusal(duel(hand="salamander", total=devotion(2)), "salamander")


def test_each_price_is_a_choice_that_shows_what_it_costs():
    match = duel(hand="blazing-ram hermit-crab")
    burst, printed, _ = match.choices(0, ("play",)).options
    assert (burst.label, burst.price) == ("Blazing Ram (Burst)", "3")
    assert offered(match, "play blazing-ram:burst").warning == "Fire total −2, Water −4"
    assert (printed.cost, printed.final) == (4, True)
    assert {option.price for option in busy().choices(0, ("play", "fireball:burst")).options} == {"2"}


def test_souls_are_given_up_together_and_then_confirmed():
    assert busy().choices(0, ("play", "reaper", "b1")).many == 5
    assert busy().choices(0, ("play", "reaper", "b1", "ghoul", "a1", "iron-snail")).commit.price == "6"


def test_an_attack_says_how_it_would_end():
    shark, wisp = (offered(busy(), f"attack a1 {mark}") for mark in ("b1", "b2"))
    assert (shark.note, shark.warning) == ("B1 becomes 5/1.", "A1 falls")
    assert (wisp.note, wisp.warning) == ("Destroys B2, A1 becomes 3/1.", "")


def test_attack_all_makes_every_attack_on_the_player_and_stops_at_a_win():
    match = play(duel("dragonfly ash-hound", hand="iron-snail"), "iron snail")
    assert offered(match, "attack all").note == "Deals 7 to the opponent."
    assert life(play(match, "attack all")) == (30, 23) and tokens(play(match, "attack all")) == ["end"]
    assert life(play(duel("dragonfly ash-hound", foe=side(life=2)), "attack all")) == (30, 0)


def test_several_souls_attack_one_target_in_one_action():
    start = duel("iron-snail hermit-crab ash-hound", "reef-shark")
    assert tokens(start, "charge", "b1") == ["a2+a3", "a1+a3", "a1", "a2", "a3"]
    together = play(start, "charge b1 a2+a3")
    assert together.state == play(start, "attack a2 b1", "attack a3 b1").state
    assert souls(together) == {"a1": "2/4"} and together.undo(0).state == start.state


def test_a_charge_stops_when_its_target_falls_and_spares_the_rest():
    match = play(duel("ash-hound iron-snail", "rattlebones"), "charge b1 a1 a2")
    assert souls(match) == {"a2": "2/4", "b1": "1/1"} and tokens(match, "attack") == ["a2"]


def test_a_charge_stops_for_a_trigger_to_be_aimed():
    match = play(duel("ember-moth ash-hound", "cloud-giant"), "charge b1 a1 a2")
    assert tokens(match) == ["aim"] and souls(match) == {"a2": "3/2", "b1": "6/5"}


def test_a_soul_charges_as_often_as_it_may_attack():
    start = duel("dragonfly ash-hound", "hermit-crab")
    assert souls(play(start, "charge b1 a1+a1")) == {"a1": "2/1", "a2": "3/2"}
    assert "only 1 attack left" in refusal(start, "charge b1 a2 a2")
    assert "not finished" in refusal(start, "charge b1")
    assert souls(play(duel("ash-hound", "hermit-crab"), "charge b1")) == {"a1": "3/1"}


def test_cards_and_targets_are_on_the_first_screen():
    assert [option.token for option in busy().choices(0).options if option.place is Place.UNFOLDED] == [
        "play",
        "charge",
        "use",
    ]


@pytest.mark.parametrize(
    ("hand", "fire", "listed"),
    [
        ("great-whale great-whale", 8, ["great-whale:high-tide"]),
        ("salamander", 8, ["salamander"]),
        ("salamander", 2, ["salamander:burst"]),
        ("salamander ash-hound", 4, ["salamander:burst", "ash-hound"]),
    ],
)
def test_a_card_is_listed_once_at_its_best_price(hand, fire, listed):
    step = duel(
        hand=hand, fresh="great-whale" if "whale" in hand else "", total=devotion(8, fire=fire)
    ).choices(0, ("play",))
    assert [option.token for option in step.options if not option.group] == listed


def test_ending_a_turn_with_nothing_done_asks_once():
    start = duel("ash-hound", hand="spark iron-snail")
    matches = (start, play(start, "iron snail"), play(start, "attack all"), duel())
    assert [bool(offered(match, "end").question) for match in matches] == [
        True,
        False,
        False,
        False,
    ]


def test_labels_are_short_and_steps_have_titles():
    def check(match, seat, words):
        step = match.choices(seat, words)
        assert step.title or not step.options
        assert all(len(option.label) <= 32 for option in step.options)
        for option in step.options if len(words) < 3 else ():
            check(match, seat, (*words, option.token))

    for match in (*sampled_positions(), busy()):
        check(match, match.waiting_on[0], ())


def test_the_deck_step_offers_starters_and_takes_a_saved_deck():
    step = Match.new("whisperer", b"", plain=True).choices(1, ("deck",))
    assert step.saved and len(step.options) == 8


def test_fuzzed_actions_are_played_or_refused():
    rng = Random(7)
    words = [
        "play",
        "attack",
        "use",
        "aim",
        "mulligan",
        "deck",
        "all",
        "player",
        "a1",
        "a2",
        "b1",
        "b2",
        "burst",
    ]
    words += [":", "spark:", ":2", "high tide", "W1AAAAA", "\ud800", "ß", "-", "'"]
    played = 0
    for match in sampled_positions():
        seat = match.waiting_on[0]
        held = [CONTENT.by_id[card].name for card in match.state.sides[seat].hand]
        for _ in range(150):
            with suppress(IllegalAction):
                after = match.play(seat, " ".join(rng.choices(words + held * 2, k=rng.randrange(5))))
                assert match.play(seat, after.log[-1].action).state == after.state
                played += 1
    assert played > 50


def test_lessons_come_up_with_what_they_explain():
    def due(match, *words):
        table = match.table(match.waiting_on[0])
        return [lesson.key for lesson in GAME.lessons(match.edition.rules, table, words)]

    assert due(Match.new("whisperer", b"", plain=True)) == ["goal"]
    assert due(duel(hand="fireball"), "play") == ["swift", "Burst"]
    assert due(duel("ash-hound")) == ["devotion", "open"]
    assert due(duel("ash-hound", "wraith"), "attack")[:3] == ["attack", "shield", "Soulwalk"]
    assert {key for match in sampled_positions() for key in due(match)} <= COURSE.lessons.keys()
    assert due(duel(hand="fireball")) == ["devotion", "swift", "Burst"]
    assert due(duel(hand="kindle salamander"), "play") == ["soul", "Burst", "swift"]
    assert "Burst" not in due(duel("salamander", "salamander"))
    assert all(lesson.title for lesson in COURSE.lessons.values()) and "play" in COURSE.lessons["Burst"].verbs
