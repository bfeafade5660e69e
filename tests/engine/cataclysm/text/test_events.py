"""Events: that they account for all HP, and how they are worded."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine.cataclysm import GAME
from engine.cataclysm.rules import events
from engine.core.events import Weight
from engine.core.wording import weightiest
from tests.engine.cataclysm.support import Skirmish, fought_matches, who


def test_every_change_of_hp_is_an_event():
    kinds = set()
    for before, after in (pair for match in fought_matches() for pair in pairwise(match) if pair[0].turn):
        hp = [fighter.hp for fighter in before.state.battle.fighters]
        for event in after.last_entry.events:
            if hasattr(event, "hp"):
                change = event.gained if isinstance(event, events.Trained) else event.amount
                sign = -1 if isinstance(event, events.Hit | events.Hurt) else 1
                hp[event.who.seat] = max(0, hp[event.who.seat] + sign * change)
                assert event.hp == hp[event.who.seat]
                assert not change or str(change) in after.edition.rules.word(event)
                kinds.add(getattr(event, "cause", type(event).__name__))
        assert hp == [fighter.hp for fighter in after.state.battle.fighters]
    assert kinds == {"Trained", "Hit", "Healed", "Recovered", "burn", "bleed", "storm"}


def test_training_vitality_says_what_hp_it_adds():
    fight = Skirmish(who("davin", "a1", hp=30), phase="lock-in", rotation=3).play("train vitality 10")
    gained = round(GAME.content().characters[0].hp * 0.3)
    assert fight.log == [f"Davin trains Vitality +10, and gains {gained} HP ({30 + gained} HP)."]


@pytest.mark.parametrize(
    ("roll", "line"),
    [
        (7, "Zaphis takes 6, and a shield 2 (54 HP left); d20: 7."),
        (20, "Zaphis takes 10, and a shield 2 (50 HP left); d20: 20, a critical."),
    ],
)
def test_a_hit_tells_its_die_and_befalls_its_victim(roll, line):
    fight = Skirmish(who("davin", "a1", "heavy-blow", will=4), villain=who("zaphis", "c1", shield=2))
    assert fight.play("heavy-blow zaphis", roll).log == ["Davin uses Heavy Blow on Zaphis for 4 Will.", line]
    assert fight.events[-1].befalls() == (3,)


def told(fight):
    shown = [each for each in fight.rules.condense(fight.events) if each.weight() > Weight.DETAIL]
    return [fight.rules.word(each) for each in shown]


def blaze():
    heroes = who("nyx", "e5", will=1), who("tova", "e7", hp=4)
    fight = Skirmish(*heroes, villain=who("fosfor", "h6", "fireball", will=9), mover=3)
    return fight.play("orders smoke always", seat=0)


def test_m85_an_ability_its_reactions_and_its_results_are_told_in_order():
    fight = blaze().play("fireball f6", 14)
    assert told(fight) == [
        "Fosfor uses Fireball at f6.",
        "Nyx reacts with Smoke.",
        "Fosfor's Fireball (d20: 14): Nyx −2 (58 HP), Burn 2; Tova −4 (defeated).",
    ]
    last = fight.rules.condense(fight.events)[-1]
    assert (last.befalls(), last.weight()) == ((0, 1), Weight.HIGHLIGHT)


def test_m85_a_busy_turn_is_brief_and_keeps_each_change_under_its_own_cause():
    """Zaphis recovers 2. Jab deals 4, Spark 3, Snap Shot 2 and Hatchet 5, and Nyx's Riposte deals 5."""
    villain = who("zaphis", "e5", "jab", "spark", "snap-shot", "hatchet", skills=(0, 0, 0))
    fight = Skirmish(who("nyx", "e8", "riposte", will=2), who("sefa", "e4"), villain=villain, mover=2)
    fight.play("orders smoke never", seat=0).play("end")
    fight.state = replace(fight.state, battle=replace(fight.battle, phase="action"))
    fight.edit(3, will=18).play("jab sefa").play("move e6").play("spark sefa").play("snap-shot nyx")
    assert told(fight.play("hatchet nyx")) == [
        "Maren ends the turn with 0 Will unspent.",
        "Zaphis's Jab + Spark + Snap Shot: Sefa −7 (53 HP).",
        "Nyx reacts with Riposte on Zaphis (d20: 1): Zaphis −5 (57 HP).",
        "Zaphis's Snap Shot + Hatchet: Nyx −7 (53 HP).",
    ]


def test_m79_only_a_turn_in_which_nothing_was_done_says_that_it_ended():
    assert (
        told(Skirmish(who("davin", "a1", will=7)).play("end"))[0]
        == "Davin ends the turn with 7 Will unspent."
    )
    assert "ends" not in str(told(Skirmish(who("davin", "a1", will=7)).play("move a2").play("end")))


def test_m85_declining_one_reaction_does_not_deny_another_that_is_automatic():
    fight = Skirmish(
        who("nyx", "a1", "parry", will=3), villain=who("zaphis", "c1", "starfall", will=6), mover=3
    )
    step = fight.play("orders parry ask", seat=0).play("starfall nyx").step()
    assert "You react with Smoke in any case." in step.prompt and step.options[1].label == "Nothing more"
    assert fight.play("decline").log[-3:-1] == [
        "The REACT on offer goes unused.",
        "Nyx reacts with Smoke for 1 Will.",
    ]


def test_an_ability_that_resolves_after_a_pause_is_named_again():
    fight = blaze().play("orders smoke ask", seat=0).play("fireball f4")
    assert told(fight) == ["Fosfor uses Fireball at f4.", "Nyx may react."]
    fight.events.clear()
    assert told(fight.play("decline", 3)) == ["Fosfor's Fireball (d20: 3): Nyx −4 (56 HP), Burn 2."]


def test_a_turns_opening_and_the_storm_are_a_line_each():
    me = who("davin", "a1", "spark", "mend", "ward", "jab", effects=[("burn", 5, 2)], skills=(7, 0, 20))
    fight = Skirmish(me, who("nyx", "a2", hp=0), who("sefa", "a3", hp=0), mover=3, rotation=16)
    assert told(fight.play("end", 4, 5)) == [
        "Zaphis ends the turn with 0 Will unspent.",
        "The storm strikes: Davin −2 (58 HP); Zaphis −2 (58 HP).",
        "Rotation 17 begins.",
        "Davin recovers 3, burns for 5 (56 HP) and prays 4 + 5 = 9 Will.",
    ]


def test_what_happened_since_a_turn_tells_the_hp_after_a_loss_and_never_drops_a_defeat():
    longest = 0
    for match in (each for played in fought_matches() for each in played if not each.outcome):
        seat, rules = match.waiting_on[0], match.edition.rules
        happened = match.view(seat).events
        lines = rules.condense(happened)
        shown = [lines[place] for place in weightiest(lines, 8)]
        text, longest = " ".join(map(rules.word, shown)), max(longest, len(happened))
        assert len([each for each in shown if each.weight() < Weight.HIGHLIGHT]) <= 8
        assert text.count("defeated") == sum(isinstance(each, events.Defeated) for each in happened)
        losses = [each for each in happened if isinstance(each, events.Hit | events.Hurt) and each.amount]
        last_hp = {each.who.seat: each.hp for each in losses}
        whole = " ".join(map(rules.word, lines))
        assert all(f"{hp} HP" in whole for hp in last_hp.values() if hp), whole
    assert longest > 30
