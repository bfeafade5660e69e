"""The rules that stop a pack's cards from going on for ever, and the bounds on searching among them."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.core.game import Level
from engine.whisperer import GAME
from engine.whisperer.rules import stack
from engine.whisperer.rules.lethal import certain_win
from tests.engine.whisperer.support import (
    duel,
    life,
    log,
    me,
    offered,
    pack_of,
    play,
    refusal,
    side,
    souls,
    tokens,
    with_state,
)


def card(name, body, when, *effects):
    abilities = f'abilities = [{{ when = "{when}", effects = [{", ".join(effects)}] }}]'
    return f'[[card]]\nname = "{name}"\nelement = "fire"\n{body}\n{abilities}\n'


SOUL = "cost = 0\nattack = 0\nhealth = 1"
CONSTANT, SWIFT = 'kind = "constant"\ncost = 0', 'kind = "swift"\ncost = 2'
PACK = pack_of(
    card("Yoyo", SOUL, "introduce", '{ do = "return", to = "self" }')
    + card(
        "Leech",
        CONSTANT,
        "you-gain",
        '{ do = "damage", to = "you", amount = 1 }',
        '{ do = "gain", amount = 1 }',
    )
    + card(
        "Flood", CONSTANT, "ally-enters", '{ do = "destroy", to = "it" }', '{ do = "summon", token = "Wisp" }'
    )
    + card(
        "Pump",
        CONSTANT,
        "you-gain",
        '{ do = "buff", to = "allies", attack = 20, health = 20 }',
        '{ do = "gain", amount = 20 }',
    )
    + card(
        "Dice",
        CONSTANT,
        "you-gain",
        '{ do = "buff", to = "random-enemy", health = 1 }',
        '{ do = "damage", to = "you", amount = 1 }',
        '{ do = "gain", amount = 1 }',
    )
    + card("Tonic", SWIFT, "cast", '{ do = "gain", amount = 2 }')
    + card("Purge", f"{SWIFT}\nheavenborn = true", "cast", '{ do = "draw", amount = 1 }')
    + card("Seer", SOUL, "you-draw", '{ do = "damage", to = "opponent", amount = 1 }')
    + '[[card]]\nname = "Gnat"\nelement = "fire"\ncost = 0\nattack = 0\nhealth = 1\nflurry = 5\n'
)


def test_w31_twenty_cards_are_played_in_a_turn():
    match = play(duel(hand="yoyo", pack=PACK), *["yoyo"] * 20)
    assert me(match).hand == ("yoyo",) and tokens(match) == ["end"]
    assert "20 cards" in refusal(match, "yoyo") and match.advise(0, "easy") == "end"
    assert "play" in tokens(play(match, "end", "end"))


def test_w31_sixty_attacks_are_made_in_a_turn():
    match = duel("gnat", pack=PACK)
    match = play(with_state(match, replace(match.state, attacks=58)), "attack all")
    assert sum("hits" in line for line in log(match)) == 2
    assert "60 attacks" in refusal(match, "attack a1 player")
    assert "charge" in tokens(play(match, "end", "end"))


def test_w32_a_hundred_triggers_fire_in_a_turn():
    match = duel("flood", hand="ash-hound torchbearer spark", deck="torchbearer " * 3, pack=PACK)
    assert "nothing more triggers" in str(offered(match, "play ash-hound"))
    match = play(match, "ash hound")
    assert sum("summons" in line for line in log(match)) == 100
    assert "After 100 triggers, nothing more triggers this turn." in log(match)
    match = play(match, "torchbearer player", "spark player")
    assert life(match) == (30, 28)
    assert life(play(match, "end", "end", "torchbearer player")) == (30, 27)


def test_w32_two_thousand_triggers_fire_in_a_match():
    match = duel("flood", hand="ash-hound torchbearer", deck="torchbearer " * 3, pack=PACK)
    match = play(with_state(match, replace(match.state, match_triggers=1970)), "end", "end", "ash hound")
    assert sum("summons" in line for line in log(match)) == 30
    assert "After 2,000 triggers, nothing more triggers in this match." in log(match)
    match = play(match, "end", "end")
    for words in ("play torchbearer", "play torchbearer player"):
        assert str(offered(match, words)).count("nothing more triggers") == 1
    assert life(play(match, "torchbearer player")) == (30, 30)


def test_w33_life_and_bonuses_stop_at_99():
    match = play(duel("pump ash-hound", hand="tonic tonic", life=1, pack=PACK), "tonic")
    assert life(match) == (99, 30) and souls(match) == {"a1": "102/101"}
    assert "gains" not in " ".join(log(play(match, "tonic"))[len(log(match)) :])


def test_a_soul_falls_when_the_aura_that_kept_it_is_given_up_for_a_swift():
    assert souls(play(duel("elder-oak ash-hound-2", hand="purge", pack=PACK), "play purge a1")) == {}


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_computer_plays_a_swift_that_only_gains_life(level):
    assert duel(hand="tonic", pack=PACK).advise(0, level) == "play tonic"


def test_no_search_goes_on_through_a_loop_behind_every_action(monkeypatch):
    effects, carry_out = [], stack.carry_out
    monkeypatch.setattr(stack, "carry_out", lambda *arguments: (effects.append(1), carry_out(*arguments)))
    army = "dice " + "paladin " * 8
    match = duel(army, army, foe=side(life=20), hand="tonic spark", pack=PACK)
    rules, table = match.edition.rules, match.table(0)
    assert not certain_win(rules.field(table.state)).settled
    assert "random" in offered(match, "play tonic").note and "or more" not in rules.alarm(table, 0, ())
    rules.dangers(table, 0, ())
    assert GAME.players[Level.NORMAL](rules, table, Random(0)).words
    assert 300 < len(effects) < 16_000
