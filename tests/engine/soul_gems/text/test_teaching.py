"""The guide, the lessons and the position in words."""

from itertools import islice

from engine.soul_gems import GAME
from engine.soul_gems.rules.state import MAIN_1, Guardian, State
from engine.soul_gems.text.lessons import COURSE, facts_of
from tests.engine.soul_gems.support import play, play_all, position, rules
from tests.support import random_play


def lessons(state, *words):
    return [lesson.key for lesson in GAME.lessons(rules(), state, words)]


def test_the_guide_states_every_rule_once():
    assert [GAME.guide(GAME.content()).count(f"**SG{number}**") for number in range(1, 29)] == [1] * 28


def test_a_first_match_opens_with_the_goal_and_the_first_turn():
    assert lessons(State(0)) == ["goal"]
    assert lessons(play_all(State(0), "colour white", "king e1", "king e8")) == ["first-turn"]


def test_a_lesson_is_short_and_makes_no_button_blue_that_would_cost_a_newcomer_dear():
    assert "break" in lessons(position(white=Guardian(0, 20)))
    assert "break" not in lessons(position(white=Guardian(20, 19)))
    assert not {"assault", "attack", "steal", "convert", "teleport"} & set(
        lessons(position("Pe6 Ra1 qd7 pa8"))
    )
    facts = facts_of(rules(GAME.recommended).settings)
    assert max(len(lesson.text.format_map(facts)) for lesson in COURSE.lessons.values()) <= 140


def test_a_lesson_waits_until_it_matters():
    assert not {"attack", "steal", "repair", "promotion"} & set(lessons(position()))
    assert {"attack", "steal", "promotion"} <= set(lessons(position("Pe6 qd7", phase=MAIN_1)))
    assert lessons(position(white=Guardian(broken=True)))[0] == "repair"
    assert lessons(play(position("Ra1 qa8"), "attack a1 a8", 10, 1))[0] == "damage"


def test_every_lesson_comes_up_in_play():
    seen = {*lessons(position(), "summon"), *lessons(position(), "move"), *lessons(position("Pe6"))}
    for match in islice(random_play("soul-gems", 0), 40):
        seen.update(lessons(match.state))
    seen.update(lessons(position(white=Guardian(broken=True))))
    seen.update(
        lessons(play(position("Ra1 qa8 Pb6"), "attack a1 a8", 10, 1)),
        lessons(position("Pe6 Ra7 qd7 pa8", phase=MAIN_1)),
    )
    seen.update(each.key for each in GAME.lessons(rules(GAME.recommended), position("Qd1", waiting=8), ()))
    assert seen == set(COURSE.lessons)


def test_the_text_gives_all_that_the_picture_does():
    white, black = Guardian(31, 60, "RPP", "N", cracks=2), Guardian(8, 0, "", broken=True, mends=1)
    state = play(position("Ra1 Pb2 Pc2 qa8", white, black), "attack a1 a8", 10, 1)
    assert rules().describe(state).splitlines() == [
        "Turn 3: White to play, in Battle.",
        "White (Player 1): 31 LP, 43 SP.",
        "  On the board: King h1, rook a1, pawns b2 c2.",
        "  Gem: whole, 2 of 5 cracks; income 20 SP.",
        "  Holds: 1 rook, 2 pawns. Captives: 1 knight.",
        "Black (Player 2): 8 LP, 0 SP.",
        "  On the board: King h8, queen a8.",
        "  Gem: broken, 1 of 3 mended; income 0 SP.",
        "  Holds: nothing. Captives: nothing.",
        "Damage: queen on a8 5 of 9.",
    ]
