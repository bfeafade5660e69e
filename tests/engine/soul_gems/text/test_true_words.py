"""What a label, a prompt or a summary says is so (M79, M84, M85, M88)."""

from fractions import Fraction

import pytest

from engine import recommended
from engine.core.wording import weightiest
from engine.soul_gems import GAME
from engine.soul_gems.rules.state import BATTLE, MAIN_1, Guardian
from tests.engine.soul_gems.support import HIT, MISS, forecast, offered, perform, position, rules, step
from tests.support import match_at


@pytest.mark.parametrize(
    ("cracks", "note"),
    [
        (0, "42% for a crack, and it takes 5 more."),
        (2, "42% for a crack, and <1% for the 3 that break the Gem."),
        (3, "42% for a crack, and 7% for the 2 that break the Gem."),
        (4, "42% to break the Gem."),
    ],
)
def test_m79_a_strike_gives_the_odds_of_a_crack(cracks, note):
    state = position(black=Guardian(cracks=cracks))
    assert (offered(state)["break"].odds, forecast(state, "", "break").note) == (Fraction(91, 216), note)


def test_m79_a_repair_gives_the_odds_of_a_mend_and_of_finishing():
    state = position(white=Guardian(50, 0, broken=True))
    assert offered(state)["repair"].odds == Fraction(19, 27)
    assert forecast(state, "", "repair").note == "70% for a mend, and 4% for the 3 that repair the Gem."


def test_m79_an_assault_gives_the_odds_at_the_price_beside_them():
    # A rook hits a pawn 61% of the time for 17, and five tries make 99%.
    option = offered(position("Ra1 pa8", moved=1, phase=MAIN_1), "assault")["a8"]
    assert (option.price, float(option.odds)) == ("up to 85 SP", pytest.approx(1 - 0.39**5, abs=1e-4))


@pytest.mark.parametrize(("action", "told"), [("pass", "Player 1 passes"), ("end", "Player 1 ends the turn")])
def test_m79_the_summary_of_an_empty_turn_says_so(action, told):
    events = rules().condense(perform(position(), action, (), None)[1])
    assert rules().word(events[weightiest(events, 4)[0]]).startswith(told)


def test_m84_a_reward_reads_as_one():
    assert step(position("Ra1 pa8", phase=BATTLE), "assault a8").prompt.startswith(
        "Capture the pawn on a8 and earn 5 SP"
    )
    assert (
        "SP" not in step(position("Ra1 pa8", Guardian(99, 0, broken=True), phase=BATTLE), "assault a8").prompt
    )


@pytest.mark.parametrize(
    ("state", "why"),
    [
        (position(white=Guardian(50, 50, broken=True)), "until your Gem is repaired"),
        (position(white=Guardian(9, 50, broken=True)), "A repair costs 10 LP"),
        (position(white=Guardian(50, 50, broken=True), used=("repair",)), "one repair a turn"),
        (position(white=Guardian(5, 0)), "the cheapest costs 6"),
        (position(white=Guardian(50, 0, "")), "none of your own pieces"),
        (position("Kd1", Guardian(50, 0, "Q")), "no vacant starting square"),
        (position(summoned=2), "No summons are left"),
    ],
)
def test_m84_a_missing_summon_or_repair_says_why(state, why):
    root = step(state, "", recommended("soul-gems"))
    assert "summon" not in [option.token for option in root.options]
    assert why in root.prompt and "Summon first" not in root.prompt


def test_m85_a_summary_keeps_the_order_of_attacks_on_different_pieces():
    state, events = position("Ra1 Rc1 Bh3 pa8 pc8"), []
    for action, dice in (("attack c1 c8", MISS), ("attack a1 a8", HIT), ("attack h3 c8", HIT)):
        state, told = perform(state, action, dice, None)
        events += told
    lines = [rules().word(event) for event in rules().condense(events)]
    assert [line.split(" with")[0] for line in lines] == [
        "Player 1 misses pawn c8",
        "Player 1 captures pawn a8",
        "Player 1 captures pawn c8",
    ]


def test_m88_the_lesson_on_undo_names_all_that_cannot_be_undone():
    (text,) = (lesson.text for lesson in GAME.lessons(rules(), position(), ()) if lesson.key == "phases")
    assert text.endswith("Undo works until you roll dice, pass or end the turn.")
    match = match_at("soul-gems", position())
    undone = {action: match.play(0, action).can_undo(0) for action in ("summon Q d1", "break", "pass", "end")}
    assert undone == {"summon Q d1": True, "break": False, "pass": False, "end": False}
