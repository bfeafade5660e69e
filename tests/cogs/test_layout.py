"""What private screens hold, over many positions of each game."""

from dataclasses import replace
from random import Random

import pytest
from msgspec.structs import replace as replace_fields

from bot.service.turns import lessons
from cogs.board import inspection
from cogs.panel import presses  # noqa: F401  Registers the panel's controls.
from cogs.panel.more import more
from cogs.panel.options import GROUP, LINES
from cogs.panel.state import ROOT, PanelState, Tap
from cogs.ui import wording
from cogs.ui.controls import read_control
from cogs.ui.screen import Button, length, phone_rows
from engine.cataclysm.rules.events import Defeated, Hit
from engine.core.contract import Place
from engine.play import walk
from images import Picture
from images.registry import painter
from tests.engine.cataclysm.rules.test_reactions import ambush
from tests.engine.whisperer.support import with_secrets_changed
from tests.panels import info_of, panel_of, parts_of, played, screen_of, text_of

GAMES = ("soul-gems", "whisperer", "cataclysm")
LONG_NAMES = tuple(letter * 32 for letter in "WXYZ")


@pytest.fixture
def undrawn(monkeypatch):
    def blank(_):
        return Picture(b"none", "Not drawn.")

    def undrawn_painter(game):
        art = painter(game)
        return replace(art, board=blank, panel=blank, hand=art.hand and blank, detail=art.detail and blank)

    for module in ("cogs.panel.step_screen", "cogs.board"):
        monkeypatch.setattr(f"{module}.painter", undrawn_painter)


def panel_controls(parts):
    return [(read_control(part["custom_id"]), part) for part in parts if "panel:" in part["custom_id"]]


def check_fit(screen):
    parts = parts_of(screen)
    assert len(parts) <= 40
    assert sum(length(part.get("content", "")) for part in parts) <= 4000
    assert not [part["content"] for part in parts if part.get("content", "").endswith("…")]
    assert not [part["label"] for part in parts if length(part.get("label", "")) > 38]
    return parts


def offered(match, seat, words, **viewer):
    """The choices that a step's controls lead to, through all of its groups and pages."""
    reached, seen, states = set(), set(), [PanelState(words)]
    while states:
        seen.add(state := states.pop())
        panel = panel_of(match, seat, state, **viewer)
        shown = [part for part in check_fit(screen_of(panel)) if "custom_id" in part]
        reached |= panel.make.drafts
        for control, part in panel_controls(shown):
            target = PanelState.parse(control.flags, tuple(control.path.split()))
            if control.tap in (Tap.GO, Tap.DO, Tap.ASK):
                assert not part["label"].endswith("…")
                reached.add(target.words)
            elif control.tap in (Tap.OPEN, Tap.TURN, Tap.MORE):
                states.append(replace(target, words=words))
            for value in (option["value"] for option in part.get("options", ())):
                if value.startswith(GROUP):
                    states.append(PanelState(words, group=int(value.removeprefix(GROUP))))
                else:
                    reached.add((*(words if control.path.startswith(" ") else target.words), value))
        states = [state for state in states if state not in seen]
    return reached


@pytest.mark.parametrize("game", GAMES)
def test_every_step_fits_a_phone_and_offers_every_option(game, undrawn):
    rng = Random(0)
    for number, match in enumerate(played(game)[:-1:3]):
        seat, words = match.waiting_on[0], ()
        while True:
            words, step = walk.onward(match, seat, words)
            reached = offered(match, seat, words, guided=number % 2 == 0)
            assert {each[len(words)] for each in reached if len(each) > len(words)} >= {
                option.token for option in step.options
            }
            assert not (step.complete and step.commit) or words in reached
            if not (onward := [option.token for option in step.options if not option.final]):
                break
            words = (*words, rng.choice(onward))


@pytest.mark.parametrize("game", GAMES)
def test_everything_in_play_can_be_inspected_whatever_the_players_are_called(game, undrawn):
    for match in played(game)[20::25]:
        info, rules = info_of(match, LONG_NAMES), match.edition.rules
        for seat in (0, None):
            subjects = rules.subjects(match.table(seat))
            parts = check_fit(inspection(info, seat, "", False))
            ids = [p.get("custom_id", "") for p in parts]
            ids += [option["value"] for p in parts for option in p.get("options", ())]
            for subject in subjects:
                assert any(each.endswith(f":{subject.key}") for each in ids)
                check_fit(screen := inspection(info, seat, subject.key, False))
                assert screen.long_text
        check_fit(panel_of(match, match.waiting_on[0] if match.waiting_on else 0, names=LONG_NAMES).screen())


@pytest.mark.parametrize("game", GAMES)
def test_one_lesson_is_given_at_a_time_and_the_blue_button_is_the_one_that_it_explains(game, undrawn):
    explained = set()
    for match in played(game)[:60]:
        seat = match.waiting_on[0]
        panel = panel_of(match, seat, guided=True)
        lesson, screen = lessons.due(match, seat, panel.state.words, ()), panel.screen()
        assert text_of(screen).count("📖") == bool(lesson)
        blue = [read_control(part["custom_id"]).path for part in parts_of(screen) if part.get("style") == 1]
        assert len(blue) <= 1
        offered = {option.token for option in panel.step.options if option.place is not Place.MORE}
        if lesson and blue and not panel.state.words and offered.intersection(lesson.verbs):
            assert wording.told(lesson.text, panel.match) in text_of(screen)
            assert blue[0].split()[0] in lesson.verbs
            explained.add(lesson.key)
    assert explained


@pytest.mark.parametrize("game", GAMES)
def test_a_turns_first_screen_is_one_picture_and_a_few_lines_over_a_footer_that_stays(game, undrawn):
    for match in (each for each in played(game)[:-1:3] if each.turn and each.status.interrupted is None):
        seat = match.waiting_on[0]
        screen = panel_of(match, seat).screen()
        assert len(screen.pictures) == 1 and text_of(screen).count("⚠") <= 1 and len(quoted(screen)) <= 2
        assert len(screen.rows) <= 2 + LINES + 1
        *enders, undo, last = screen.rows[-1]
        assert (undo.label, last.label) in (("Undo", "More"), ("‹ Back", "More"))
        for option in [each for each in match.choices(seat).options if not each.final][:2]:
            *greyed, _, last = panel_of(match, seat, PanelState((option.token,))).screen().rows[-1]
            assert [each.label for each in (*greyed, last)] == [each.label for each in enders] + ["More"]
            assert all(each.disabled for each in greyed)


@pytest.mark.parametrize("game", GAMES)
def test_a_button_that_plays_shows_its_whole_price_and_what_it_gives_up(game, undrawn):
    priced = 0
    for match in played(game)[:-1:2]:
        panel = panel_of(match, match.waiting_on[0])
        for offer in (offer for bunch in panel.bunches for offer in bunch.offers if offer.plays):
            button, foreseen = panel.layout.button(offer), offer.forecast
            assert offer.option.price in button.label
            priced += bool(offer.option.price)
            if foreseen.question or (
                foreseen.warning and (foreseen.gist or foreseen.warning) not in button.label
            ):
                assert button.control.tap is Tap.ASK
    assert priced


def test_back_from_a_card_of_the_first_screen_leads_to_the_first_screen(undrawn):
    match, words = next(
        (match, ("play", card.token))
        for match in played("whisperer")[4:]
        if any(option.token == "play" for option in match.choices(match.waiting_on[0]).options)
        for card in match.choices(match.waiting_on[0], ("play",)).options
        if not card.final
    )
    parts = parts_of(panel_of(match, match.waiting_on[0], PanelState(words)).screen())
    (back,) = [part for part in parts if part.get("label") == "‹ Back"]
    assert read_control(back["custom_id"]).path == ""


def quoted(screen):
    return [line.removeprefix("> ") for line in text_of(screen).splitlines() if line.startswith("> ")]


def test_the_panel_opens_with_what_befell_its_player(undrawn):
    told = 0
    for before, match in zip(played("cataclysm"), played("cataclysm")[1:], strict=False):
        if match.turn == before.turn or before.turn < 5 or match.outcome:
            continue
        seat = match.waiting_on[0]
        last_move = max(n for n, entry in enumerate(match.log) if entry.seat == seat)
        since = [event for entry in match.log[last_move + 1 :] for event in entry.events]
        lines = quoted(panel_of(match, seat).screen())
        if any(isinstance(event, Hit) and event.who.seat == seat for event in since):
            assert match.view(seat).roles[seat] in " ".join(lines)
            told += 1
    assert told >= 3


def test_a_players_own_defeat_is_never_cut(undrawn):
    match = next(
        m for m in played("cataclysm", 400) if any(isinstance(e, Defeated) for e in m.last_entry.events)
    )
    defeat = next(event for event in match.last_entry.events if isinstance(event, Defeated))
    hit = next(e for entry in match.log for e in entry.events if isinstance(e, Hit) and e.who == defeat.who)
    others = [e for entry in match.log for e in entry.events if isinstance(e, Hit) and e.who != defeat.who]
    blows = replace_fields(match.last_entry, events=(*[hit] * 60, *match.last_entry.events, *others))
    crowded = match.restore(match.edition, match.seed, match.snapshot(), [*match.log[:-1], blows])
    lines = quoted(panel_of(crowded, defeat.who.seat).screen())
    assert len(lines) <= 2
    assert any(match.view(None).roles[defeat.who.seat] in line and "defeated" in line for line in lines)


def all_shown(match, seat):
    """A viewer's panel with its danger lines, the steps beyond it and Inspect, as they are sent."""
    info, screens = info_of(match), []
    if seat is not None:
        onward = [(option.token,) for option in match.choices(seat).options if not option.final]
        states = [ROOT, replace(ROOT, more=True), *map(PanelState, onward[:2])]
        screens += [screen_of(panel_of(match, seat, state)) for state in states]
    subjects = match.edition.rules.subjects(match.table(seat))
    screens += [inspection(info, seat, each.key, number > 1) for number, each in enumerate(subjects)]
    return [(parts_of(screen), [picture.data for picture in screen.pictures]) for screen in screens]


def test_a_hidden_card_changes_no_screen_of_the_opponent_or_a_spectator():
    def is_in_danger(match):
        seat = match.waiting_on[0] if match.waiting_on else None
        return seat is not None and "Danger" in text_of(more(panel_of(match, seat)))

    match = next(filter(is_in_danger, played("whisperer")[30:]))
    seat = match.waiting_on[0]
    match, twin = (with_secrets_changed(match, seat, Random(seed)) for seed in (0, 1))
    assert all_shown(twin, seat) == all_shown(match, seat)
    assert all_shown(twin, None) == all_shown(match, None)
    assert all_shown(twin, 1 - seat) != all_shown(match, 1 - seat)


def test_a_standing_order_changes_no_screen_of_the_opponent_or_a_spectator():
    first, second = (ambush("parry").match.play(0, f"orders parry {order}") for order in ("never", "8"))
    assert "Parry" in text_of(more(panel_of(first, 3)))
    assert all_shown(first, 3) == all_shown(second, 3)
    assert all_shown(first, None) == all_shown(second, None)
    assert all_shown(first, 0) != all_shown(second, 0)


def test_a_row_holds_five_buttons_however_short_their_labels():
    assert list(map(len, phone_rows([Button("1", None)] * 7))) == [5, 2]
