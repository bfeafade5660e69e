"""/puzzle through the real bot, and its screens for many puzzles."""

from dataclasses import replace

import pytest

from benchmarks.thumb import next_tap
from bot.errors import Refusal
from bot.service.accounts import privacy
from bot.service.puzzles import attempts, days
from bot.service.puzzles.attempts import Press, PuzzleData
from bot.service.turns.panel import draft_key
from bot.values import Person
from cogs.panel.state import ROOT, PanelState
from cogs.puzzle import commands  # noqa: F401  Registers the controls.
from cogs.puzzle.panel import PuzzlePanel
from cogs.ui.screen import MAIN
from engine.play.puzzles import puzzles_of, told_solution
from tests.cogs.test_layout import check_fit
from tests.mishaps.tables import write
from tests.world import answer, controls, labels

GAMES = ("whisperer", "cataclysm")


def today(world):
    return days.day_at(world.app.now())


async def tap_out(world, panel, game, line, done=()):
    puzzle, done = days.puzzle_on(game, today(world)), list(done)
    for action in line:
        position = puzzle.attempt(done).position
        done.append(action)
        for _ in range(10):
            control, values = next_tap(controls(panel), position, puzzle.seat, tuple(action.split()))
            named, actor = {"custom_id": control["custom_id"]}, world.alice
            panel = answer(
                await (actor.select(panel, values, **named) if values else actor.click(panel, **named))
            )
            if (await look(world, game)).attempt.line == done:
                break
    return panel


async def look(world, game="whisperer"):
    return await world.app.read(attempts.todays, world.alice.id, game)


async def solve(world, game="whisperer", day=None):
    press = Press(world.alice.id, game, day or today(world))
    data = await world.app.read(attempts.look, press)
    for action in data.attempt.puzzle.solution:
        data = await world.app.write(attempts.play, replace(press, decision=data.decision, path=action))
    assert data.solved
    return data


async def test_both_games_are_solved_by_tapping_across_a_restart_and_leave_no_trace(world):
    panel = await world.ask(world.alice, "puzzle")
    assert (
        panel.ephemeral and "Today's Whisperer puzzle" in panel.content and "Win this turn." in panel.content
    )
    first, *rest = days.puzzle_on("whisperer", today(world)).solution
    panel = await tap_out(world, panel, "whisperer", [first])
    await world.restart()
    panel = await tap_out(world, await world.ask(world.alice, "puzzle"), "whisperer", rest, [first])
    assert "Solved!" in panel.content and "Your streak is 1 day." in panel.content
    panel = await world.press(world.alice, panel, "Today's Cataclysm puzzle")
    panel = await tap_out(world, panel, "cataclysm", days.puzzle_on("cataclysm", today(world)).solution)
    assert "Solved!" in panel.content and "Your streak is 1 day." in panel.content
    panel = await world.press(world.alice, panel, "★★★")
    assert "Cataclysm puzzle " in panel.content and "★★★" in panel.content and "this turn." in panel.content
    assert [world.sql(f"SELECT * FROM {table}") for table in ("matches", "results", "outbox")] == [[], [], []]


async def test_failing_undoing_inspecting_and_giving_up(world):
    alice = world.alice
    first = await world.ask(alice, "puzzle", game="cataclysm")
    end = next(each["custom_id"] for each in controls(first) if each.get("label") == "End turn")
    panel = await world.press(alice, first, "End turn")
    assert (
        f"You were {(await look(world, 'cataclysm')).attempt.puzzle.attempt().left} HP short" in panel.content
    )
    panel = await world.press(alice, panel, "Undo")
    assert "nothing was played" in (await world.press_id(alice, end)).content
    assert (await look(world, "cataclysm")).attempt.line == []
    panel = await world.press(alice, await world.press(alice, panel, "End turn"), "Start again")
    panel = await world.press(alice, panel, "More")
    assert "Hint" not in labels(panel)
    panel = await world.choose(alice, await world.press(alice, panel, "Inspect"), "")
    assert "HP" in panel.content
    panel = await world.press(alice, await world.press(alice, panel, "‹ Back"), "Give up")
    assert "will not count" in panel.content and not (await look(world, "cataclysm")).gave_up
    panel = await world.press(alice, panel, "Yes")
    assert "One solution" in panel.content and "\n3. " in panel.content
    data = await look(world, None)
    press = Press(alice.id, "cataclysm", data.day, data.decision, data.attempt.puzzle.solution[0])
    assert data.gave_up and not (await world.app.write(attempts.play, press)).attempt.line


async def test_a_streak_counts_days_running_with_an_hours_grace(world):
    assert (await solve(world)).streak == 1
    world.clock.jump(days=1)
    assert (await look(world)).streak == 1
    assert (await solve(world, "cataclysm")).streak == 2
    world.clock.jump(days=1, hours=12, minutes=59)  # 00:59
    assert (await solve(world, day=today(world) - 1)).streak == 3
    world.clock.jump(days=1, minutes=2)  # 01:01
    assert (await solve(world, day=today(world) - 1)).streak == 0
    assert (await solve(world)).streak == 1


async def test_another_is_never_todays_nor_one_that_is_finished(world):
    def finish_all(tx):
        seen = []
        with pytest.raises(Refusal, match="every Cataclysm puzzle of that grade"):
            for _ in range(40):
                data = attempts.another(tx, 1, "cataclysm", grade)
                seen.append(attempts.give_up(tx, Press(1, "cataclysm", data.day)).attempt.puzzle.number)
        return seen

    todays = days.puzzle_on("cataclysm", today(world))
    grade = todays.grade
    others = [each.number for each in puzzles_of("cataclysm") if each.grade == grade and each is not todays]
    assert sorted(await world.app.write(finish_all)) == others
    world.sql("UPDATE puzzle_attempts SET puzzle = 'of an older release'")
    assert await world.app.write(finish_all) == []


async def test_presses_that_make_no_sense_change_nothing(world):
    press = Press(world.alice.id, "whisperer", today(world), 0)
    for wrong, reason in (
        (replace(press, day=press.day + 1), "yet to come"),
        (replace(press, game="soul-gems"), "no puzzles"),
    ):
        with pytest.raises(Refusal, match=reason):
            await world.app.write(attempts.play, wrong)
    for path in ("", "play nothing", draft_key(("lost",))):
        assert (await world.app.write(attempts.play, replace(press, path=path))).warning
    assert world.sql("SELECT * FROM puzzle_attempts") == []


async def test_a_draft_plays_and_a_replaced_puzzle_begins_again(world):
    press = Press(world.alice.id, "whisperer", today(world), 0)
    words = tuple((await look(world)).attempt.puzzle.solution[0].split())
    await world.app.write(attempts.keep_drafts, press, {words})
    assert (await world.app.write(attempts.play, replace(press, path=draft_key(words)))).attempt.line
    world.sql("UPDATE puzzle_attempts SET puzzle = 'of an older release'")
    assert (await look(world)).attempt.line == []
    assert (await solve(world)).streak == 1


async def test_attempts_are_exported_and_erased(world):
    solved = await solve(world)
    (exported,) = (await world.app.read(privacy.export, world.alice.id))["puzzles"]
    assert exported["solved"] and exported["line"] == solved.attempt.line
    await write(world, privacy.erase, world.alice.id)
    assert world.sql("SELECT * FROM puzzle_attempts") == [] and (await look(world)).streak == 0


async def test_a_server_gets_one_post_a_day_of_each_game_in_turn(world):
    channel = world.guild.create_text_channel("puzzles")
    await world.env.settle()

    async def posts():
        await world.app.outbox.drain()
        await world.env.settle()
        return channel.history()

    for _ in range(2):
        told = await world.ask(world.mod, "admin puzzles", channel=channel)
    assert f"<#{channel.id}>, for each game in turn" in told.content
    await world.wait(hours=11)
    (post,) = await posts()
    assert post.attachments and "@" not in post.content
    panel = await world.press(world.bob, post, "Solve it")
    assert panel.ephemeral and "Today's" in panel.content
    await world.wait(days=2, hours=2)
    assert sorted("Whisperer" in each.content for each in await posts()) == [False, True]
    await world.ask(world.mod, "admin puzzles")
    await world.wait(days=1)
    assert len(await posts()) == 2


def panel_of(puzzle, line=(), state=ROOT, **changes):
    data = PuzzleData(puzzle.attempt(line), 1, 1, 0, False, False, 0, True, ())
    return PuzzlePanel(replace(data, **changes), state, Person(1, "**W**" * 6))


@pytest.mark.parametrize("game", GAMES)
def test_screens_fit_and_lead_nowhere_in_particular(game):
    for puzzle in puzzles_of(game)[::17]:
        for length, action in enumerate(puzzle.solution):
            for words in ((), tuple(action.split()[:-1])):
                parts = check_fit(panel_of(puzzle, puzzle.solution[:length], PanelState(words)).screen())
                assert not [part for part in parts if part.get("style") == MAIN.value]
                assert not [part for part in parts if "**W**" in part.get("content", "")]
        panel = panel_of(puzzle, state=PanelState(more=True))
        check_fit(panel.screen())
        for key in ("", *(subject.key for subject in panel.rules.subjects(panel.view.table))):
            check_fit(panel.inspection(key))
        assert told_solution(puzzle)[-1] in panel_of(puzzle, gave_up=True).screen().rows[0].text.replace(
            "\\", ""
        )
    assert panel_of(puzzle, ["end"], text_boards=False).screen().pictures
