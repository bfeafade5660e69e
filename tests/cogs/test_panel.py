import asyncio
import os
import signal
from multiprocessing import active_children
from multiprocessing.connection import wait

import pytest

from bot.service.turns import panel as panels
from bot.values import Person
from cogs.panel.state import ControlMaker, PanelState, Tap
from cogs.ui import wording
from tests.thumb import intention, tap_out
from tests.world import button, full_text, labels, menus, picture

THINKING, DEFERRED_UPDATE = 5, 6


def last_callback(world):
    return next(r.json["type"] for r in reversed(world.env.http_requests) if r.path.endswith("/callback"))


async def test_the_panel_is_private_and_updates_in_place_with_one_call(world):
    actor, _ = await world.begin_turn()
    panel = await world.press(actor, await world.last_post(), "Play")
    before, calls = (await picture(panel)).tobytes(), len(world.env.http_requests)
    after = await world.press(actor, panel, "Summon")
    assert after.ephemeral and after.id == panel.id
    assert len(world.env.http_requests) - calls == 1
    after = await world.press(actor, after, "Queen")
    assert (await picture(after)).tobytes() != before


async def test_back_and_undo_lead_to_where_the_turn_began(world):
    actor, _ = await world.begin_turn()
    start = (await world.stored()).match.state
    panel = await world.press(actor, await world.last_post(), "Play")
    root = labels(panel)
    assert button(panel, "Undo")["disabled"] and "Pass turn +10 LP" in root
    assert labels(await world.press(actor, await world.press(actor, panel, "Summon"), "‹ Back")) == root
    await world.press(actor, await world.press(actor, panel, "Summon"), "Queen")
    (h3,) = [option for menu in menus(panel) for option in menu["options"] if option["value"] == "h3"]
    assert "20 LP" in h3["description"]
    assert "last LP" in (await world.choose(actor, panel, "h3")).content
    assert (await world.stored()).match.state == start
    assert "h3" in (await world.press(actor, panel, "Yes")).content
    assert labels(await world.press(actor, panel, "Undo")) == root
    assert (await world.stored()).match.state == start


async def test_a_turn_makes_one_post_with_one_call(world):
    actor, waiter = await world.begin_turn()
    await world.ask(actor, "move", action="summon P a2")
    await world.ask(actor, "match undo")
    await world.ask(actor, "move", action="summon N b1")
    calls = len(world.env.http_requests)
    await world.ask(actor, "move", action="pass")
    (path,) = [r.path for r in world.env.http_requests[calls:] if r.path.startswith("/channels")]
    post = await world.last_post()
    assert path.endswith("/messages") and post.content.startswith(f"{waiter.mention} your turn")
    assert "knight" in post.content and "pawn" not in post.content
    assert world.clock.stamp(days=3) in post.content


async def test_a_bystander_can_look_but_not_act(world):
    await world.begin_turn()
    post, thread = await world.last_post(), await world.place()
    assert "do not hold a seat" in (await world.press(world.carol, post, "Play")).content
    for command, options in (
        ("move", {"action": "pass"}),
        ("match resign", {}),
        ("match draw", {}),
        ("match extend", {}),
    ):
        assert "do not hold a seat" in (await world.ask(world.carol, command, thread, **options)).content
    assert (await world.ask(world.carol, "board", thread)).attachments
    assert "Set-up" in (await world.press(world.carol, post, "Log")).content
    assert (await world.press(world.carol, post, "Rules")).content.startswith("### Soul Gems")


async def test_ending_a_turn_offers_the_next_match(world):
    actor, _ = await world.begin_turn()
    await world.ask(actor, "play", game="whisperer", computer="easy")
    panel = await world.ask(actor, "move", action="pass", match="#1")
    assert "Whisperer #2" in (await world.press(actor, panel, "Next: Whisperer #2")).content


async def test_a_slow_answer_is_deferred_and_still_arrives(world, monkeypatch):
    actor, _ = await world.begin_turn()
    monkeypatch.setattr("cogs.ui.interaction.PATIENCE", 0)
    typed = await actor.slash(world.channel, "move", action="summon")
    assert last_callback(world) == THINKING and typed.ephemeral and typed.response.attachments
    calls = len(world.env.http_requests)
    await actor.click(typed.response, custom_id=button(typed.response, "Queen")["custom_id"])
    assert last_callback(world) == DEFERRED_UPDATE and menus(typed.response)
    assert len(world.env.http_requests) - calls == 2
    refused = await actor.slash(world.channel, "play", game="soul-gems", opponent=actor)
    assert refused.followups[0].ephemeral and "yourself" in refused.followups[0].content
    assert not (await world.ask(actor, "play", game="soul-gems")).ephemeral


async def test_choices_too_long_for_an_id_are_kept_as_a_draft(world):
    await world.begin()
    ids, words = ControlMaker(1, 0, 0), tuple(f"a-long-card-name-{number}" for number in range(8))
    control = ids(Tap.GO, PanelState(words))
    assert len(control.id) <= 100 and ids.drafts == {words}
    await world.app.write(panels.keep_drafts, 1, ids.drafts)
    await world.restart()
    press = panels.Press(Person(world.alice.id, "alice"), world.guild.id, 1, 0, None, control.path)
    assert (await world.app.read(panels.look, press)).words == words


async def test_one_players_choice_does_not_stale_anothers_panel(world):
    await world.begin("whisperer")
    post = await world.last_post()
    panels = [await world.press(actor, post, "Play") for actor in (world.alice, world.bob)]
    for seat, (actor, panel) in enumerate(zip((world.alice, world.bob), panels, strict=True)):
        _, taps = await tap_out(world, actor, panel, 1, seat, ("deck", "fire"))
        assert taps == 1


async def test_a_hint_says_why_and_plays_in_one_tap_but_not_in_a_rated_match(world):
    actor, _ = await world.begin_turn()
    assert "Hint" not in labels(await world.press(actor, await world.last_post(), "Play"))
    await world.reach_turn(1, await world.begin(rated=False))
    actor, _ = await world.awaited(2)
    panel = await world.press(actor, await world.press(actor, await world.last_post(2), "Play"), "Hint")
    entries = (await world.stored(2)).row.entries
    assert "💡" in panel.content
    await world.press(actor, panel, labels(panel)[0])
    assert (await world.stored(2)).row.entries == entries + 1


@pytest.mark.parametrize("game", ["Soul Gems", "Whisperer", "Cataclysm"])
async def test_a_guided_match_keeps_a_lesson_until_it_is_done_and_it_can_be_reread(world, game):
    def lessons():
        return [line.removeprefix("📖 ") for line in panel.content.splitlines() if line.startswith("📖")]

    panel = await world.press(
        world.alice, await world.ask(world.alice, "help", topic="learn"), f"Learn {game}"
    )
    post, seen = panel, set()
    for _ in range(6):
        panel = await world.press(world.alice, post, "Play")
        first = lessons()
        panel = await world.press(world.alice, post, "Play")
        assert lessons() == first
        done = (await world.stored()).row.lesson_texts.values()
        assert not {wording.escape(text) for text in done} & set(first)
        seen |= set(first)
        await tap_out(world, world.alice, panel, 1, 0, intention((await world.stored()).match, 0))
    reread = await world.press(world.alice, await world.press(world.alice, post, "Play"), "Lessons")
    assert len(seen) >= 3 and sum(lesson in reread.content for lesson in seen) >= 2
    assert (await world.stored()).row.pace == "none"


async def test_text_boards_replace_the_pictures(world):
    actor, _ = await world.begin_turn()
    await world.press(actor, await world.ask(actor, "settings"), "☐ Text boards")
    for reply in (await world.press(actor, await world.last_post(), "Play"), await world.ask(actor, "board")):
        assert not reply.attachments and "20 LP" in full_text(reply)
    assert (await world.ask(actor, "board", text=False)).attachments


async def test_the_computer_thinks_in_another_process_and_resumes_after_a_restart(world):
    await world.app.computer.stop(grace=0)
    await world.ask(world.alice, "play", game="whisperer", computer="normal")
    assert (await world.stored()).match.waiting_on == (0, 1)
    await world.restart()
    assert (await world.stored()).match.waiting_on == (0,)
    worker = await world.app.processes.run(os.getpid)
    assert worker != os.getpid()
    os.kill(worker, signal.SIGKILL)
    await asyncio.to_thread(wait, [child.sentinel for child in active_children() if child.pid == worker], 1)
    assert await world.app.processes.run(os.getpid) != worker


async def test_a_price_is_split_between_the_pools_by_tapping(world):
    await world.begin_turn()
    await world.reach_turn(3)
    actor, seat = await world.awaited()
    panel = await world.press(actor, await world.last_post(), "Play")
    panel, _ = await tap_out(world, actor, panel, 1, seat, ("summon", "Q", "h3", "lp=5"))
    assert "15 SP + 5 LP" in panel.content


async def test_a_picture_that_has_not_changed_is_kept_and_a_finished_turns_is_left_to_the_post(world):
    await world.reach_turn(1, await world.begin(rated=False))
    actor, _ = await world.awaited()
    panel = await world.press(actor, await world.last_post(), "Play")
    shown = panel.attachments[0]
    await world.press(actor, panel, "Break Gem")
    assert "?" in panel.content and [each.id for each in panel.attachments] == [shown.id]
    await world.press(actor, panel, "Yes")
    await world.press(actor, panel, "Pass")
    assert not panel.attachments and (await world.last_post()).attachments
    await world.press(actor, panel, "Board")
    assert len(panel.attachments) == 1 and await panel.attachments[0].read() != await shown.read()


async def test_a_picture_is_sent_again_if_discord_will_not_keep_it(world):
    await world.reach_turn(1, await world.begin(rated=False))
    actor, _ = await world.awaited()
    panel = await world.press(actor, await world.last_post(), "Play")
    shown = panel.attachments[0]
    world.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    await world.press(actor, panel, "Break Gem")
    assert "?" in panel.content and panel.attachments[0].id != shown.id and await picture(panel)
