"""A pack's numbers reach the rules, and all that is said of them."""

import json
import re
from fractions import Fraction

import pytest
from msgspec.structs import asdict

from engine import IllegalAction, Match
from engine.core.events import Weight
from engine.core.packs.problems import BadPack
from engine.core.packs.vocabulary import vocabulary
from engine.core.position import Position
from engine.registry import edition, read_pack
from engine.soul_gems import GAME
from engine.soul_gems.content.numbers import Numbers
from engine.soul_gems.rules.state import BATTLE, Guardian
from tests.engine.soul_gems.support import HIT, pools, position
from tests.support import DATA, ROOT, loaded


def pack(**numbers):
    lines = "".join(f"{name} = {number}\n" for name, number in numbers.items())
    return read_pack(f'game = "soul-gems"\nname = "Test"\n[numbers]\n{lines}'.encode())


def at(state, options=None, **numbers):
    return Match(edition("soul-gems", options, pack(**numbers).content_json), b"", Position(state, 0), None)


def option(match, words):
    *before, token = words.split()
    return next(each for each in match.choices(0, before).options if each.token == token)


def after(match, action, *dice):
    """The state, and the events in words."""
    rules, act = match.edition.rules, loaded(*dice)
    state = rules.apply(match.state, 0, rules.parse(match.state, 0, action), act)
    return state, " ".join(map(rules.word, act.events))


@pytest.mark.parametrize(
    ("numbers", "pieces", "words", "cost"),
    [
        ({"queen_value": 7, "summon_fee": 2}, "", "summon Q h3", 7 + 2 + 4 + 2),
        ({"rook_value": 6, "summon_fee": 0}, "Rd5", "teleport d5 a1", 6),
        ({"bishop_value": 2}, "Bc1", "move c1 f4", 2 + 3),
        ({"king_value": 9}, "", "move h1 h2", 9 + 1),
        ({"pawn_value": 4}, "Pa2 Pb2", "march a2", 4 + 1),
        ({"jump_price": 1}, "Nb1", "move b1 d5", 2),
        ({"knight_value": 5, "attack_price": 3, "jump_price": 9}, "Nb1 pc3", "attack b1 c3", 3 * 5 + 3),
        ({"steal_price": 12}, "Pa2 Pb2 pa3", "steal a3", 2 * (12 - 2)),
        ({"steal_price": 1}, "Pa2 Pb2 pa3", "steal a3", 0),
        ({"strike_price": 7}, "", "break", 7),
        ({"convert_price": 11}, "", "convert", 11),
    ],
)
def test_prices_are_the_packs(numbers, pieces, words, cost):
    assert option(at(position(pieces), **numbers), words).cost == cost


@pytest.mark.parametrize(
    ("numbers", "pieces", "words", "odds"),
    [
        ({"hit_chance": 50, "rook_value": 4}, "Ra1 na8", "attack a1 a8", Fraction(61, 100)),
        ({"hit_chance": 50, "rook_value": 4}, "Rh2", "attack h2 h8", Fraction(31, 90)),
        ({"steal_chance": 15}, "Pa2 Pb2 pa3", "steal a3", Fraction(31, 100)),
        ({"steal_chance": 15}, "Pg1", "steal g1", Fraction(31, 100)),
    ],
)
def test_odds_are_the_packs(numbers, pieces, words, odds):
    assert option(at(position(pieces), **numbers), words).odds == odds


def test_a_match_begins_with_the_packs_pools_and_keeps_its_numbers_when_stored():
    match = Match.begin(edition("soul-gems", None, pack(starting_lp=3, starting_sp=70).content_json), b"")
    again = Match.loads(match.dumps())
    assert [pools(guardian) for guardian in again.state.guardians] == [(3, 70)] * 2
    assert again.edition.content.numbers.starting_sp == 70


def test_earnings_are_the_packs():
    match = at(position("Ra1 pa8"), income=3, pawn_value=2, capture_reward=7, least_pass=25)
    assert "It earns 14 SP." in after(match, "attack a1 a8", *HIT)[1]
    passed = after(match, "pass")[0]
    assert (passed.guardians[0].lp, passed.guardians[1].sp) == (100 + 25, 200 + 3 * (31 + 8 * 2))
    assert after(at(position("Ra1 pa8"), capture_reward=0), "attack a1 a8", *HIT)[1].endswith("captured!")


def test_a_match_is_won_at_the_packs_lp_or_damage():
    assert at(position(), winning_lp=110).play(0, "pass").outcome.reason == "Player 1 reached 110 LP."
    assert at(position(), winning_lp=111).play(0, "pass").outcome is None
    assert after(at(position("Qh4"), king_health=9), "attack h4 h8", *HIT)[0].winner == 0
    assert after(at(position("Qh4"), king_health=10), "attack h4 h8", *HIT)[1].endswith("Damage 9 of 10.")


def test_a_gem_breaks_and_mends_at_the_packs_counts():
    match, act = at(position(), cracks_to_break=2), loaded(6, 6, 1)
    assert match.edition.rules.apply(match.state, 0, ("break",), act).foe.broken
    assert act.events[0].weight() is Weight.HIGHLIGHT
    assert after(match, "break", 6, 1, 1)[1].endswith("it cracks, 1 of 2.")
    match = at(position(white=Guardian(4, 0, broken=True)), mends_to_repair=4, repair_price=4)
    state, told = after(match, "repair", 1, 1, 1)
    assert (state.me.broken, state.me.lp) == (True, 0) and told.endswith("3 of 4 mended.")
    with pytest.raises(IllegalAction, match="A repair costs 5 LP"):
        at(match.state, repair_price=5).play(0, "repair")


def test_the_search_finds_assaults_that_only_the_packs_numbers_allow():
    """Two pawns that are worth more than a queen; a rook that is, from the Gem; and a cheap attack."""
    for match in (
        at(position("Pg7 Pf6 Ka1", Guardian(0, 200, "")), pawn_value=20),
        at(position(white=Guardian(0, 200, "QR")), {"summons": "1"}, rook_value=20),
        at(position("Qh7", Guardian(0, 21, ""), phase=BATTLE), queen_value=20, attack_price=1),
    ):
        assert option(match, "assault h8").odds == 1


def test_two_packs_do_not_share_what_is_worked_out_for_one_position():
    state = position("Qh4", Guardian(0, 200, ""), Guardian(0, 0, ""))
    frail, stout = (at(state, king_health=health).edition.rules.dangers(state, 0, ()) for health in (9, 10))
    assert frail[0].startswith("Their King: ") and not stout


def test_the_guide_lessons_and_cards_give_the_packs_numbers():
    found = pack(
        queen_value=12,
        rook_value=6,
        king_health=15,
        winning_lp=400,
        starting_sp=30,
        steal_chance=25,
        income=3,
    )
    guide = GAME.guide(found.content)
    for words in (
        "**400 Life Points (LP)**",
        "20 LP and 30 SP",
        "falls to 15 damage in one Battle, such as hits from a queen and a rook.",
        "A full Gem pays 132.",
        "12 + 5 + 4 + 2 = 23",
        "26%, 51%, 76% or 100%",
        "18 + 9 + 3 = 30",
        "6 + 3 + 1 = 10 damage is short of the 12",
        "90 for a queen, 51 for a rook",
    ):
        assert words in guide
    assert "1000" not in guide
    rules = edition("soul-gems", None, found.content_json).rules
    assert any("pays 3 SP a point" in lesson.text for lesson in GAME.lessons(rules, position(), ()))
    queen = next(card for card in GAME.cards(found.content) if card.name == "Queen")
    assert (
        "summon costs 17 or more. In a Gem it pays 36 SP an Upkeep, and capturing it earns 60" in queen.text
    )


@pytest.mark.parametrize("name", Numbers.__struct_fields__)
def test_every_number_is_in_the_guide(name):
    changed = pack(**{name: getattr(Numbers(), name) + 1}).content
    assert GAME.guide(changed).replace(" with the standard numbers", "") != GAME.guide(GAME.content())


@pytest.mark.parametrize(
    ("numbers", "told"),
    [
        ({"winning_lp": 30}, "Line 4, .*winning_lp: White would win with a first Pass"),
        ({"starting_lp": 990}, "Line 4, .*starting_lp: White would win with a first Pass"),
        ({"queen_value": 0}, "Line 4, .*queen_value"),
        ({"king_helth": 12}, "Did you mean king_health"),
    ],
)
def test_a_slip_is_told_with_its_line(numbers, told):
    with pytest.raises(BadPack, match=told):
        pack(**numbers)


def test_the_sample_works_and_its_comments_give_the_standard_numbers():
    sample = GAME.packs.sample()
    listed = dict(
        re.findall(r"^# (\w+) = (\d+)", sample, re.M) + re.findall(r"^(\w+) .* is (\d+)", sample, re.M)
    )
    assert listed == {name: str(number) for name, number in asdict(GAME.content().numbers).items()}
    assert read_pack(sample.encode()).changes


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_match_stored_without_numbers_has_the_designers_and_stays_as_it_was(release):
    match = Match.loads((DATA / f"release-{release}-soul-gems-match.json").read_text())
    assert (match.edition.content.numbers, match.edition.pack) == (Numbers(), "")
    assert json.loads(match.dumps())["content"] is None


def test_the_example_is_played_to_its_end():
    found = read_pack((ROOT / "examples/quick-gems.toml").read_bytes())
    match = Match.begin(edition("soul-gems", GAME.recommended, found.content_json), b"quick")
    while not match.outcome:
        match = match.play(seat := match.waiting_on[0], match.advise(seat))
    assert match.outcome.winners and not match.edition.has_model


def test_the_designers_page_gives_every_number_a_meaning():
    page = vocabulary(GAME)
    assert all(re.search(rf"`{name}` .*\| [A-Z].*\. \|", page) for name in Numbers.__struct_fields__)
