"""A puzzle's panel: a match's, with the goal in place of the alarm, and no blue button to lead the way."""

from dataclasses import replace

from bot.service.puzzles import days
from bot.service.puzzles.attempts import PuzzleData
from bot.values import Person
from cogs.panel import more
from cogs.panel.recap import LINES
from cogs.panel.state import PanelState, Tap
from cogs.panel.step_screen import StepScreen
from cogs.puzzle.controls import Another, GiveUp, Inspect, Open, Restart, StepMaker
from cogs.ui import wording
from cogs.ui.screen import MAIN, RISKY, Button, Row, Screen, Text, link, link_menus, phone_rows
from engine.core.contract import Step
from engine.core.puzzles import GRADES
from engine.core.wording import word
from engine.core.words import counted
from engine.play.puzzles import Puzzle, told_solution
from engine.registry import find_game
from images.registry import painter, scene


def stars(grade: int) -> str:
    return "★" * grade + "☆" * (len(GRADES) - grade)


def seat_names(puzzle: Puzzle, solver: str) -> list[str]:
    """A seat that has a role goes by it, as the goal has it."""
    roles = puzzle.edition.rules.roles(puzzle.state)
    return [role or (solver if seat == puzzle.seat else "Opponent") for seat, role in enumerate(roles)]


class PuzzlePanel(StepScreen):
    def __init__(self, data: PuzzleData, state: PanelState, solver: Person) -> None:
        self.data, self.attempt, self.puzzle = data, data.attempt, data.attempt.puzzle
        self.names = seat_names(self.puzzle, wording.picture_names([solver])[0])
        self.which = self.puzzle.edition.game.id, data.day
        make = StepMaker(*self.which, data.decision)
        super().__init__(self.attempt.position, self.puzzle.seat, state, make, self.names, data.warning)

    def told(self, text: str) -> str:
        return wording.seated(wording.escape(text), list(map(wording.name, self.names)))

    def screen(self) -> Screen:
        if self.data.is_finished:
            return self._with_position(self._heading(), self._ending())
        if self.attempt.is_over:
            return self._with_position(self._heading(), self._failure())
        if self.state.more:
            return self._more()
        refusal = f"**{self.told(self.refusal)}**" if self.refusal else ""
        words = wording.stacked(self._recap() if self.earlier is None else "", refusal, self.prompt())
        rows = [Text(words), *self.layout.rows(self.bunches, self.lines), self._footer()]
        return self._with_position(wording.stacked(self._heading(), self._goal()), rows)

    def confirmation(self) -> Screen:
        cost = " It will not count for your streak." if self.data.day == self.data.today else ""
        rows = [
            [Button("Yes: show it", GiveUp(*self.which, True), RISKY)],
            [Button("‹ Back", Open(*self.which))],
        ]
        return Screen(wording.stacked(self._heading(), f"Give up, and see a solution?{cost}"), [*rows])

    def inspection(self, key: str) -> Screen:
        table, art = self.view.table, painter(self.game.id)
        subjects = self.rules.subjects(table)
        choices = [
            link(wording.seated(each.label, self.names), Inspect(*self.which, each.key)) for each in subjects
        ]
        rows = [*link_menus("Inspect", choices), [Button("‹ Back", Open(*self.which), MAIN)]]
        if any(each.key == key for each in subjects):
            lines = list(self.rules.inspect(table, key))
        else:
            key, zones = "", self.game.zones(self.rules, table)
            lines = [f"{zone.title}: {', '.join(zone.lines)}" for zone in zones if zone.lines]
        screen = Screen(self._heading(), rows, long_text=wording.stacked(*map(self.told, lines)))
        if not self.data.text_boards:
            shown = replace(scene(self.view, self.names), subject=key)
            detail = art.detail(shown) if art.detail and key else None
            screen.pictures = [detail or art.board(shown)]
        return screen

    def _find_step(self, state: PanelState) -> tuple[PanelState, Step]:
        is_closed = self.data.is_finished or self.attempt.is_over
        return (state.at(()), Step()) if is_closed else super()._find_step(state)

    def _with_position(self, text: str, rows: list[Row]) -> Screen:
        if self.data.text_boards:
            return Screen(text, rows, long_text=self.told(self.position.describe(self.seat)))
        return Screen(text, rows, self.pictures(self.names, warns=False))

    def _heading(self) -> str:
        data, name = self.data, self.game.name
        title = f"Today's {name} puzzle" if data.day == data.today else f"{name} puzzle {self.puzzle.number}"
        return f"**{title}** {stars(self.puzzle.grade)}"

    def _goal(self) -> str:
        small = f"-# {self.puzzle.kind.fine_print}" if self.puzzle.kind.fine_print else ""
        return wording.stacked(f"🎯 **{self.told(self.puzzle.goal)}**", "" if self.attempt.entries else small)

    def _recap(self) -> str:
        """The weightiest of what their last action came to."""
        entries = self.attempt.entries
        events = list(enumerate(self.rules.condense(entries[-1].events_for(self.seat)) if entries else ()))
        kept = sorted(sorted(events, key=lambda each: each[1].weight())[-LINES:], key=lambda each: each[0])
        return wording.stacked(*(f"> {self.told(word(self.rules, event))}" for _, event in kept))

    def _undo(self) -> Button:
        return Button("Undo", self.make(Tap.UNDO, self.state.at(())), disabled=not self.attempt.entries)

    def _footer(self) -> list[Button]:
        return [*self.enders(), self.back_button() or self._undo(), self.more_button()]

    def _more(self) -> Screen:
        tools = [
            *more.switches(self, self.data.text_boards),
            Button("Inspect", Inspect(*self.which)),
            Button("Start again", Restart(*self.which), disabled=not self.attempt.entries),
            Button("Give up", GiveUp(*self.which)),
        ]
        text = wording.stacked(self._heading(), self._goal(), self._streak(), more.forecasts(self))
        return Screen(text, [*more.rare_actions(self), *phone_rows(tools), self._footer()])

    def _failure(self) -> list[Row]:
        # The target may have recovered since, as its own turn began.
        left = min(self.attempt.left, self.puzzle.attempt(self.attempt.line[:-1]).left)
        short = f"You were {left} {self.puzzle.kind.unit} short." if left else "You fell as well."
        again = Button("Start again", Restart(*self.which), MAIN)
        # Undo takes the place of End turn, so that a doubled tap does not start again.
        return [
            Text(f"**Not this time.** {short}"),
            [self._undo(), again, Button("Give up", GiveUp(*self.which))],
        ]

    def _ending(self) -> list[Row]:
        data = self.data
        if data.solved:
            verdict = "✅ **Solved!**"
        else:
            steps = (f"{n}. {self.told(step)}" for n, step in enumerate(told_solution(self.puzzle), 1))
            verdict = wording.stacked("**One solution**", *steps)
        coming = "" if data.waiting else f"-# New ones come {wording.when(days.end_of(data.today))}."
        todays = [
            Button(f"Today's {find_game(game).name} puzzle", Open(game, data.today), MAIN)
            for game in data.waiting
        ]
        others = [Button("★" * grade, Another(self.game.id, grade)) for grade in GRADES]
        words = wording.stacked(verdict, self._streak(), coming)
        return [Text(words), *phone_rows(todays), Text("Another, from easier to harder:"), others]

    def _streak(self) -> str:
        return f"🔥 Your streak is {counted(self.data.streak, 'day')}." if self.data.streak else ""
