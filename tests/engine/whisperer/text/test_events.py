"""Events: they hold the facts, and the facts add up."""

from itertools import pairwise

from engine.core.events import Weight
from engine.whisperer import GAME
from engine.whisperer.rules import events as ev
from engine.whisperer.rules.event_bases import LifeLoss, Who
from engine.whisperer.text.summary import Passed
from tests.engine.whisperer.support import duel, life, play, random_matches, side


def test_a_fight_is_reported_as_facts():
    match = play(duel("magma-titan", "iron-snail"), "attack a1 b1")
    titan, snail = Who("magma-titan", 0, 1), Who("iron-snail", 1, 1)
    assert match.last_entry.events == (
        ev.Fought(titan, snail, dealt=7, taken=2),
        ev.Overwhelmed(seat=1, amount=3, life=27),
        ev.Destroyed(snail),
    )
    assert [event.befalls() for event in match.last_entry.events] == [(1,)] * 3


def test_a_soul_takes_the_place_of_one_given_up_for_it():
    played, given = play(duel("iron-snail hermit-crab", hand="ghoul"), "ghoul a1").last_entry.events
    assert (played.slot, given.pieces) == (1, (Who("iron-snail", 0, 1),))


def test_every_change_of_life_is_accounted_for():
    for positions in random_matches():
        for before, after in pairwise(positions):
            told = list(life(before))
            for event in after.last_entry.events_for(None):
                if isinstance(event, LifeLoss | ev.LifeGained):
                    told[event.seat] += -event.amount if isinstance(event, LifeLoss) else event.amount
                    assert told[event.seat] == event.life
            assert tuple(told) == life(after)


def test_only_the_games_own_events_are_reported_and_each_has_words():
    for positions in random_matches():
        for line in positions[-1].events(0):
            assert type(line.event) in GAME.events and line.text.endswith(".")


def test_the_last_blow_is_never_cut_from_a_summary():
    blows = [play(duel("ash-hound", foe=side(life=left)), "attack all").last_entry for left in (3, 4)]
    assert [entry.events[0].weight() for entry in blows] == [Weight.HIGHLIGHT, Weight.MAJOR]


def summary(match):
    rules = match.edition.rules
    events = rules.condense([line.event for line in match.events(None)])
    return [rules.word(event) for event in events if event.weight()]


def test_a_summary_has_a_line_for_each_action_with_what_came_of_it():
    match = duel("ash-hound iron-snail wisp dragonfly", "cinder-imp hermit-crab", hand="spark")
    assert summary(play(match, "spark b1", "charge b2 a3 a2", "attack all", "end")) == [
        "Player 1 plays Spark: Cinder Imp falls.",
        "Wisp and Iron Snail attack Hermit Crab: Wisp and Hermit Crab fall.",
        "Ash Hound and Dragonfly hit Player 2 for 7 (23 left).",
    ]


def test_a_summary_adds_up_many_small_changes_of_life():
    (line,) = summary(play(duel("witchs-cauldron wisp wisp wisp", hand="plague"), "plague"))
    assert "Player 1 gains 3 life (33 left, by Witch's Cauldron); Player 2 loses 3 life (27 left" in line


def test_a_summary_keeps_every_death_and_ends_on_the_true_life():
    for positions in random_matches():
        rules, events = positions[-1].edition.rules, [line.event for line in positions[-1].events(0)]
        told = [(event, rules.word(event)) for event in rules.condense(events)]
        for event, text in told:
            parts = getattr(event, "parts", [event])
            deaths = [part.piece for part in parts if isinstance(part, ev.Destroyed)]
            assert all(rules.cards[piece.card].name in text for piece in deaths)
            lives = {part.seat: part.life for part in parts if isinstance(part, LifeLoss | ev.LifeGained)}
            assert all(f"({max(0, left)} left" in text or f"(now {left}" in text for left in lives.values())
        assert Weight.HIGHLIGHT in [event.weight() for event, _ in told]


def test_m85_a_summary_never_has_a_soul_fall_or_attack_before_it_arrives():
    match = play(duel("phoenix", "walking-mountain"), "attack a1 b1", "attack a1 b1")
    first, second = summary(match)
    assert first.index("Phoenix falls") < first.index("summons Firebird") and "Firebird" in second
    (line,) = summary(play(duel("thunderhead thunderhead", "rattlebones", hand="ash-hound"), "ash hound"))
    assert line.index("Rattlebones falls") < line.index("summons Skeleton")
    assert line.index("summons Skeleton") < line.index("Skeleton falls")


def test_m85_a_summary_keeps_the_order_of_every_event():
    for positions in random_matches():
        events = [line.event for line in positions[-1].events(0)]
        told = [
            part for e in positions[-1].edition.rules.condense(events) for part in getattr(e, "parts", [e])
        ]
        unworded = ev.Aimed | ev.TurnEnded | Passed
        assert [e for e in told if not isinstance(e, unworded)] == [
            e for e in events if not isinstance(e, unworded)
        ]


def test_m79_only_an_empty_turn_says_that_it_was_ended():
    assert summary(play(duel("windmill"), "end")) == ["Player 1 ends the turn."]
    assert summary(play(duel("ash-hound"), "attack all", "end", "end"))[1:] == ["Player 2 ends the turn."]


def test_a_summary_counts_the_tokens_that_one_card_summons():
    assert summary(play(duel(enemy="drifting-balloon", hand="rockfall"), "rockfall b1")) == [
        "Player 1 plays Rockfall: Drifting Balloon falls; Drifting Balloon summons Zephyr ×2."
    ]
