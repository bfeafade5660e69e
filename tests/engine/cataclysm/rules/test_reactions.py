"""REACTs, standing orders, and what stays hidden."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

import images
from engine import IllegalAction, Match
from engine.play.players import random_action
from images.cataclysm import PAINTER
from images.painter import Focus, Scene
from tests.engine.cataclysm.support import Skirmish, who


def ambush(*loadout, will=4, hp=60, others=()):
    """The Villain is to act. Its Heavy Blow deals 8, Starfall 9, Fireball 4 and Spark 3."""
    villain = who("zaphis", "e5", "heavy-blow", "starfall", "fireball", "spark", will=18)
    return Skirmish(who("sefa", "g5", *loadout, will=will, hp=hp), *others, villain=villain, mover=3)


def test_c14_a_target_that_leaves_reach_is_missed_and_the_will_is_spent():
    fight = ambush("tumble").play("heavy-blow sefa")
    assert (fight.at(0), fight[0].hp, fight[0].will, fight[3].will) == ("i5", 60, 1, 14)
    assert "Heavy Blow misses." in fight.log


def test_c14_a_target_that_stays_in_reach_is_still_hit():
    fight = ambush("tumble").play("starfall sefa")
    assert (fight.at(0), fight[0].hp) == ("i5", 51)


@pytest.mark.parametrize(("centre", "hp"), [("f5", 60), ("h6", 56)])
def test_c14_an_area_keeps_its_tiles(centre, hp):
    fight = ambush("tumble").play("orders tumble always", seat=0).play(f"fireball {centre}")
    assert (fight.at(0), fight[0].hp) == ("i5", hp)


def test_c14_a_reaction_works_once_between_its_owners_turns():
    fight = ambush("riposte").play("spark sefa").play("starfall sefa")
    assert (fight[3].hp, fight[0].will) == (55, 2)
    before = fight.play("end").until_turn_of(3).play("auto", 6, 6, 6)[3].hp
    assert fight.play("spark sefa")[3].hp < before


def test_c14_a_reaction_cannot_be_reacted_to():
    fight = ambush("riposte").edit(3, loadout=("spark", "riposte")).play("spark sefa")
    assert (fight[3].hp, fight[3].will, fight[0].hp) == (55, 16, 57)


def test_c14_ask_me_waits_for_all_at_once_and_resolves_in_turn_order():
    fight = ambush("return-fire", others=[who("tova", "f6", "riposte", will=2)])
    fight.play("orders return-fire ask", seat=0).play("orders riposte ask me", seat=1).play("fireball f5")
    assert (fight.match.waiting_on, fight.match.status.interrupted) == ((0, 1), 3)
    with pytest.raises(IllegalAction, match="not your turn"):
        fight.match.play(3, "end")
    restarted = Match.loads(fight.match.play(1, "react riposte").dumps())
    assert restarted.state.battle.fighters == fight.battle.fighters
    done = restarted.play(0, "react return fire")
    reactions = [event.text.split()[0] for event in done.events(None) if "reacts" in event.text]
    assert reactions == ["Sefa", "Tova"]
    assert (done.waiting_on, done.status.interrupted) == ((3,), None)


def test_the_default_answer_is_no():
    fight = ambush("parry").play("orders parry ask", seat=0).play("starfall sefa")
    assert "Starfall is about to hit Sefa for 9 damage" in fight.step().prompt
    assert fight.match.default_action(0) == "decline"
    assert (fight.play("decline")[0].hp, fight[0].will) == (51, 4)


@pytest.mark.parametrize(
    ("order", "hp", "reacts"),
    [
        ("always", 60, True),
        ("never", 1, False),
        ("9", 60, True),
        ("10", 60, False),
        ("10", 9, True),
        ("10", 10, False),
    ],
)
def test_standing_orders(order, hp, reacts):
    fight = ambush("parry", hp=hp).play(f"orders parry {order}", seat=0).play("starfall sefa")
    assert any("reacts with Parry" in line for line in fight.log) == reacts
    assert fight.match.waiting_on == (3,)


def test_the_default_order_saves_a_parry_for_a_real_blow():
    fight = ambush("parry").play("spark sefa")
    assert fight[0].will == 4
    assert fight.play("starfall sefa")[0].will == 2


def test_a_reaction_that_cannot_be_paid_for_is_never_asked():
    poor = ambush("parry", will=1).play("orders parry ask", seat=0)
    committed = ambush("riposte", "parry", will=3).play("orders parry ask", seat=0)
    assert (
        poor.play("starfall sefa").match.waiting_on
        == committed.play("starfall sefa").match.waiting_on
        == (3,)
    )


@pytest.mark.parametrize(("will", "waiting"), [(4, (0,)), (3, (3,))])
def test_a_second_reaction_is_asked_only_if_will_is_left_for_it(will, waiting):
    fight = (
        ambush("riposte", "parry", will=will)
        .play("orders parry ask", seat=0)
        .play("orders riposte ask", seat=0)
    )
    assert fight.play("starfall sefa").play("react parry").match.waiting_on == waiting


def test_an_attacker_defeated_by_a_reaction_loses_its_ability_and_its_turn():
    fight = Skirmish(
        who("davin", "a1", "spark", will=9, hp=2), villain=who("zaphis", "b1", "riposte", will=2)
    )
    fight.play("spark zaphis")
    assert (fight[0].hp, fight[3].hp, fight.battle.mover) == (0, 60, 1)


def test_a_reaction_whose_trigger_has_gone_is_not_spent():
    fight = ambush("repel", "parry", will=6).play("heavy-blow sefa")
    assert (fight[0].hp, fight[0].will) == (60, 2)


@pytest.mark.parametrize(("will", "undoable"), [(2, False), (1, True)])
def test_undo_is_sealed_by_a_reaction_that_was_possible_whatever_the_order(will, undoable):
    fight = ambush("riposte", will=will).edit(3, loadout=("quarry",)).play("orders riposte never", seat=0)
    assert fight.match.play(3, "quarry sefa").can_undo(3) == undoable


@pytest.mark.parametrize("seat", [0, 3])
def test_undo_keeps_a_standing_order_that_was_given_since(seat):
    match = ambush("parry").match.play(3, "move e6").play(seat, "orders parry never").undo(3)
    assert match.state.battle == ambush("parry").battle
    assert match.table(seat).secrets.orders == (("parry", "never"),)
    assert match.play(3, "starfall sefa").state.battle.fighters[0].will == (4 if seat == 0 else 2)


def test_orders_can_be_given_by_any_seat_at_any_time_and_change_nothing_public():
    paused = ambush("parry").play("orders parry ask", seat=0).play("starfall sefa").match
    for match in (Match.new("cataclysm", b"orders", plain=True), ambush().match, paused):
        for seat in match.seats:
            assert "orders" in [option.token for option in match.choices(seat).options]
            after = match.play(seat, "Orders Parry at least 12 or fatal")
            assert after.view(seat).table.secrets.orders == (("parry", "12"),)
            assert (after.view(None), after.events(None)) == (match.view(None), match.events(None))


def test_the_step_says_which_reactions_the_unspent_will_pays_for():
    prompt = Skirmish(who("davin", "a1", "repel", will=2)).forecasts()["end"].note
    assert "Your Will pays for Backpedal (2 Will" in prompt
    assert "Too little is left for Repel (4 Will)" in prompt


def seen_by(match, seat):
    refusals = []
    for text in ("react parry", "react riposte", "decline", "orders backpedal never", "parry", "starfall o1"):
        with pytest.raises(IllegalAction) as refusal:
            match.play(seat, text)
        refusals.append(str(refusal.value))
    choices = (
        None
        if seat is None
        else (match.choices(seat), match.choices(seat, ("orders",)), match.can_undo(seat))
    )
    rules, table = match.edition.rules, match.table(seat)
    sheets = [(subject, rules.inspect(table, subject.key)) for subject in rules.subjects(table)]
    dangers = () if seat is None else [rules.dangers(table, seat, words) for words in ((), ("move",))]
    told = rules.condense(match.view(seat).events)
    notes = seat is not None and [match.choices(seat, (each.token,)) for each in choices[0].options]
    return (
        match.view(seat),
        match.events(seat),
        match.describe(seat),
        choices,
        refusals,
        sheets,
        dangers,
        told,
        notes,
    )


def assert_alike(first, second):
    for seat in (None, 2, 3):
        assert seen_by(first, seat) == seen_by(second, seat)
    assert images.board(first.view(3)) == images.board(second.view(3))
    scenes = [
        Scene(each.view(3), ("",) * 4, Focus((), each.choices(3)), zoomed=True) for each in (first, second)
    ]
    assert PAINTER.board(scenes[0]) == PAINTER.board(scenes[1])
    for draw in (PAINTER.board, PAINTER.detail):
        assert draw(replace(scenes[0], subject="sefa")) == draw(replace(scenes[1], subject="sefa"))
    assert images.hand(first.view(3)) == images.hand(second.view(3))


def test_a_standing_order_shows_nowhere_until_it_is_used():
    pair = [ambush("parry").match.play(0, f"orders parry {order}") for order in ("never", "8")]
    for action in ("move e6", "spark sefa"):
        pair = [match.play(3, action) for match in pair]
        assert_alike(*pair)
    first, second = (match.play(3, "starfall sefa") for match in pair)
    assert first.events(None) != second.events(None)


def test_an_answer_shows_nowhere_until_everyone_has_answered():
    fight = ambush("parry", others=[who("tova", "f6", "riposte", will=2)])
    match = (
        fight.play("orders parry ask", seat=0).play("orders riposte ask", seat=1).play("fireball f5").match
    )
    assert_alike(match.play(0, "react parry"), match.play(0, "decline"))


def test_random_matches_in_which_everyone_asks_come_to_an_end():
    rng, pauses = Random(0), 0
    for seed in range(6):
        fight = ambush(
            "parry", "riposte", "aegis", "tumble", others=[who("gorran", "f6", "overwatch", will=9)]
        )
        match = fight.edit(3, loadout=("spark", "volley", "falter", "repel")).match
        for seat in match.seats:
            for option in match.choices(seat, ("orders",)).options:
                match = match.play(seat, f"orders {option.token} ask")
        while not match.outcome:
            seat = rng.choice(match.waiting_on)
            match = match.play_words(
                seat, random_action(match.edition.game, partial(match.choices, seat), rng)
            )
            pauses += match.status.interrupted is not None
        assert not any(secrets.asked or secrets.chosen for secrets in match.state.secrets), seed
    assert pauses > 10


@pytest.mark.parametrize(
    ("attack", "card", "fate", "hp"),
    [
        ("heavy-blow davin", "tumble", "On i5 you would be missed.", 60),
        ("starfall davin", "tumble", "On i5 you would still be hit.", 51),
        ("fireball f5", "backpedal", "On g7 you would be missed.", 60),
        ("fireball g6", "backpedal", "On g7 you would still be hit.", 56),
    ],
)
def test_whoever_is_asked_about_an_escape_learns_whether_it_works(attack, card, fate, hp):
    fight = Skirmish(who("davin", "g5", "tumble", will=3, anchor="g7"), villain=ambush()[3], mover=3)
    for order in ("tumble never", "backpedal never", f"{card} ask"):
        fight.play(f"orders {order}", seat=0)
    assert any(each.note.endswith(fate) for each in fight.play(attack).forecasts("react").values())
    assert fight.play(f"react {card}")[0].hp == hp


@pytest.mark.parametrize(("attack", "fate", "hp"), [("spark", "miss", 60), ("starfall", "still hit", 51)])
def test_repel_spoils_an_attack_on_an_ally_by_pushing_the_attacker_out_of_reach(attack, fate, hp):
    """Spark has Reach 4 and Starfall 6. The push takes their user from 3 tiles off to 5."""
    fight = Skirmish(who("sefa", "g6", "repel", will=4), who("tova", "h5"), villain=ambush()[3], mover=3)
    fight.play("orders repel ask", seat=0).play(f"{attack} tova")
    assert fight.forecasts("react")["repel"].note.endswith(f"From c5, {attack.title()} would {fate}.")
    assert (fight.play("react repel").at(3), fight[1].hp) == ("c5", hp)


def test_a_waiting_area_names_its_centre():
    fight = ambush("parry").play("orders parry ask", seat=0).play("fireball h6")
    assert "Fireball at h6 is about to hit Sefa" in fight.step().prompt


def test_c14_reactions_follow_the_rolled_order_and_not_the_seats():
    heroes = who("sefa", "g5", "return-fire", will=2), who("tova", "f6", "riposte", will=2)
    fight = Skirmish(*heroes, villain=ambush()[3], mover=3, order=(1, 2, 0, 3)).play("fireball f5")
    assert [line.split()[0] for line in fight.log if "reacts" in line] == ["Tova", "Sefa"]
