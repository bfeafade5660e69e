"""What a panel puts forward: its blue button, its openers and its recap."""

from cogs.panel.state import PanelState
from tests.engine.cataclysm.support import Skirmish, land, who
from tests.engine.whisperer.support import devotion, duel, side
from tests.panels import panel_of, parts_of, played, text_of


def buttons(match, *words, blue=False):
    parts = parts_of(panel_of(match, match.waiting_on[0], PanelState(words)).screen())
    return [part["label"] for part in parts if part.get("style") in ((1,) if blue else (1, 2))]


def test_an_attack_that_wins_is_blue_ahead_of_any_card():
    assert buttons(duel("ash-hound", hand="salamander", foe=side(life=1)), blue=True) == [
        "Attack opponent · wins"
    ]
    assert buttons(duel("ash-hound", hand="salamander"), blue=True) == ["Salamander · 3"]


def test_blue_passes_over_a_card_that_asks_first():
    match = duel(hand="cinder-drake ash-hound", total=devotion(6))
    assert buttons(match)[0].startswith("Cinder Drake (Burst)")
    assert buttons(match, blue=True) == ["Ash Hound · 2"]


def test_the_way_to_a_cards_other_price_says_so():
    shown = buttons(duel(hand="salamander"))
    assert "Other prices ›" in shown and "Play a card ›" not in shown


def test_a_recap_does_not_tell_of_the_next_players_income():
    ended = [m for m in played("soul-gems")[:40] if "draws" in m.events(None)[-1].text]
    assert ended
    for match in ended[:3]:
        assert "draws" not in text_of(panel_of(match, 1 - match.waiting_on[0]).screen())


def test_a_crowded_turn_of_cataclysm_keeps_its_buttons():
    villain = who("zaphis", "c1", "longshot", "volley", "snap-shot", will=10)
    heroes = who("davin", "a1"), who("nyx", "m1"), who("sefa", "a15")
    match = Skirmish(*heroes, villain=villain, mover=3, terrain=land(d1="1", d2="2")).match
    assert any(label.startswith("Snap Shot") for label in buttons(match))
    assert buttons(match, blue=True)
