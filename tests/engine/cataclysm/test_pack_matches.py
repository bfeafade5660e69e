"""How matches with a pack are set up, played and shown."""

import weakref
from collections import Counter
from copy import copy
from pathlib import Path
from random import Random

import pytest

from engine import IllegalAction, Match
from engine.cataclysm import GAME
from engine.cataclysm.rules import lock_in
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.risk import risk
from engine.core.game import Level
from engine.play.players import advise
from engine.play.verification import verify
from engine.registry import edition, read_pack
from images.cataclysm import PAINTER, tokens
from tests.engine.cataclysm.generated import positions
from tests.engine.cataclysm.support import Skirmish, who
from tests.engine.cataclysm.written import attack, card, drawing, hero, pack
from tests.images.cataclysm.test_pictures import opened
from tests.panels import NAMES, panel_of, parts_of, screen_of

EXAMPLE = Path(__file__).parents[3] / "examples" / "drowned-queen.toml"


def skirmish(made, *heroes, **position):
    fight = Skirmish(*heroes, **position)
    fight.rules = edition("cataclysm", None, made.content_json).rules
    return fight


def test_a_packs_map_is_offered_and_played_unless_another_is_chosen():
    made = pack(map=[drawing()], leave_out=["The Rift"])
    values = [each.key for each in GAME.options_for(made.content)[0].values]
    assert values == ["random", "broken-crown", "fallen-stair", "plain", "generated"]
    match = Match.begin(edition("cataclysm", GAME.recommended_for(made.content), made.content_json), b"map")
    assert match.state.battle.terrain == "." * 225
    assert GAME.recommended_for(pack(ability=[attack()]).content)["map"] == "random"


def test_c12_abilities_that_pay_for_themselves_still_work_once_a_turn():
    made = pack(ability=[card(name, effects="surge 10") for name in ("Well", "Spring")])
    fight = (
        skirmish(made, who("davin", "a1", "well", "spring", will=1))
        .play("well", seat=0)
        .play("spring", seat=0)
    )
    assert fight[0].will == 19
    with pytest.raises(IllegalAction, match="already used Well"):
        fight.play("well", seat=0)


def test_c14_two_counterattacks_do_not_answer_each_other():
    made = pack(ability=[attack(), attack("Retort", trigger="self", power=2)])
    fight = skirmish(
        made, who("sefa", "a1", "zap", "retort", will=9), villain=who("zaphis", "b1", "retort", will=9)
    )
    fight.play("zap zaphis", seat=0)
    assert (fight[0].hp, fight[0].will, fight[3].hp, fight[3].will) == (58, 8, 55, 8)


def test_a_card_can_echo_and_the_ceiling_allows_for_it_and_for_a_surge():
    """The best roll is 18. A surge of 10 pays for both blows, of which one has the other's Power added."""
    blows = [attack(name, cost=12, power=10) for name in ("Zap", "Zing")]
    made = pack(ability=[*blows, card("Well", effects="surge 10"), card("Again", effects="echo")])
    villain = who("baruka", "b1", "zap", "zing", "well", "again", skills=(10, 0, 0))
    fight = skirmish(
        made, who("sefa", "a1"), who("nyx", "a2", hp=0), who("tova", "a3", hp=0), villain=villain
    )
    most = risk(Board(fight.rules.settings, fight.battle), 0, fight[0].tile).most
    fight.play("end", seat=0).play("pray", 6, 6, 6, seat=3).play("well", seat=3)
    fight.play("zap sefa", 20, seat=3).play("again", seat=3).play("zing sefa", 20, seat=3)
    assert 60 - fight[0].hp == 15 + 30 <= most


def test_names_that_run_together_or_are_another_word_for_a_verb_can_be_typed():
    cards = [attack("Fire"), attack("Charge"), attack("Eye of the Storm"), attack("Жар")]
    made = pack(ability=cards, character=[hero("Bolt", villain=True)])
    fight = skirmish(made, who("davin", "a1", "fire", "firebolt", will=9), villain=who("bolt", "b1"))
    typed = ("fire bolt", "fire bolt bolt", "Charge Bolt", "cast eye of the storm at b1", "жар villain")
    assert [fight.rules.parse(fight.state, 0, text) for text in typed] == [
        (card, "bolt")
        for card in ("fire", "firebolt", "charge", "eye-of-the-storm", made.content.abilities[-1].id)
    ]


def test_heroes_with_one_emblem_or_initial_are_told_apart():
    made = pack(character=[hero("Dora", emblem="cap"), hero("Dag")])
    match = Match.begin(edition("cataclysm", None, made.content_json), b"looks").play(0, "pick dora")
    settings = match.edition.rules.settings
    assert tokens.letters_in(settings, match.state.battle) == {"dora": ""}
    match = match.play(1, "pick davin").play(2, "pick dag")
    assert tokens.letters_in(settings, match.state.battle) == {"davin": "", "dora": "D", "dag": "Da"}
    assert tokens.colour_of(settings.characters["dora"]) != tokens.colour_of(settings.characters["davin"])


def test_the_longest_roster_and_library_fit_the_panel():
    made = pack(
        ability=[attack(f"Zap {n}") for n in range(80)], character=[hero(f"Kit {n}") for n in range(30)]
    )
    match = Match.begin(edition("cataclysm", None, made.content_json), b"many")
    screen = screen_of(panel_of(match, 0))
    assert sum(len(part.get("options", ())) for part in parts_of(screen)) == 36
    assert opened(screen.pictures[0]).height <= 1.1 * 960
    assert "Zap 0" in PAINTER.pack(made.content, made.changes).alt


def test_a_trial_gives_each_new_thing_to_some_matches_and_not_others():
    made, rng = read_pack(GAME.packs.sample().encode()), Random(0)
    lineups = [GAME.packs.trial_picks(made.content, made.changes, rng) for _ in range(200)]
    given = Counter(lot.name for lineup in lineups for lot in lineup.lots)
    assert all(70 < given[change.name] < 130 for change in made.changes)


def test_chances_are_hidden_once_a_number_is_far_from_the_standard_ones():
    near, far = (pack(character=[{"name": "Zaphis", "hp": hp}]) for hp in (160, 300))
    assert GAME.packs.keeps_model(near.content) and not GAME.packs.keeps_model(far.content)
    slow, deadly = attack(effects=["damage", "slow 2 for 3 turns"], cost=3), attack(power=30, cost=2)
    assert GAME.packs.keeps_model(pack(ability=[slow]).content)
    assert not GAME.packs.keeps_model(pack(ability=[deadly]).content)


def test_recommending_points_keeps_no_pack_in_memory():
    match = next(each for each in positions(pack(ability=[attack()]), "easy", 0) if each.turn)
    settings = copy(match.edition.rules.settings)
    assert lock_in.recommended_points(settings, match.state.battle.fighters[0], 0, 3)
    kept = weakref.ref(settings)
    del settings
    assert kept() is None


def test_the_example_is_played_and_its_record_verifies():
    made = read_pack(EXAMPLE.read_bytes())
    assert [each.name for each in made.changes] == ["Riptide", "Merrow", "Sunken Coast"]
    *_, last = positions(made, "normal", 1)
    assert last.state.battle.fighters[3].character == "merrow" and verify(last.export(NAMES))
    assert "Merrow" in PAINTER.pack(made.content, made.changes).alt


def test_the_guide_keeps_davins_rules_only_while_they_are_true():
    same, other = (
        GAME.guide(pack(character=[{"name": "Davin", **fields}]).content)
        for fields in ({"hp": 90}, {"special": {"limit": 7}})
    )
    assert "**C19**" in same and "**C19**" not in other and "## Typing moves" in other


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_the_computer_takes_a_new_card_that_suits_it_though_nobody_suggests_it(level):
    dodge = card("Dodge", trigger="self", effects="parry 30")
    made = pack(ability=[attack("Zap"), attack("Club", skills="force"), dodge])
    match, rng = Match.begin(edition("cataclysm", None, made.content_json), b"new"), Random(0)
    for seat, name in enumerate(("sefa", "nyx", "gorran", "fosfor")):
        match = match.play_words(seat, ("pick", name))
    while len(match.state.battle.fighters[2].loadout) < 2:
        seat = match.waiting_on[0]
        match = match.play_words(seat, advise(match.edition, level, seat, match.table(seat), rng).words)
    sefa, nyx, gorran, fosfor = (each.loadout for each in match.state.battle.fighters)
    assert (gorran[1], fosfor[1], fosfor[3]) == ("club", "zap", "dodge")
    assert not {"club", "zap"} & {*sefa, *nyx, gorran[0], fosfor[0]}
