"""The panel's other side: every figure in words, the rare actions, and the ways to look around."""

from dataclasses import replace

from cogs.panel import notes
from cogs.panel.layout import Panel
from cogs.panel.options import Bunch
from cogs.panel.state import Tap
from cogs.panel.step_screen import StepScreen
from cogs.ui import buttons, links, wording
from cogs.ui.screen import Button, Row, Screen, phone_rows
from engine.core.contract import Place
from images.registry import painter

_MOST_TOLD = 10


def more(panel: Panel) -> Screen:
    text = wording.stacked(panel.heading(), notes.text(panel.data), panel.dangers(), forecasts(panel))
    tools = phone_rows([*switches(panel, panel.data.text_boards), *_tools(panel)])
    return Screen(text, [*rare_actions(panel), *tools, *panel.footer()])


def rare_actions(panel: StepScreen) -> list[Row]:
    rare = panel.offers(Place.MORE)
    layout = replace(panel.layout, state=replace(panel.state, more=False))
    return layout.rows([Bunch("Other actions", panel.step, rare)]) if rare else []


def forecasts(panel: StepScreen) -> str:
    """What the buttons had no room for. The longest lists are in menus, which have room."""
    told = list(panel.bunches)
    while sum(len(bunch.offers) for bunch in told) > _MOST_TOLD:
        told.remove(max(told, key=lambda bunch: len(bunch.offers)))
    offers = [offer for bunch in told for offer in bunch.offers]
    lines = [
        f"- **{panel.told(offer.option.label)}** · {panel.told(offer.detail)}"
        for offer in (*offers, *panel.offers(Place.END, Place.MORE))
        if offer.forecast.note
    ]
    return wording.stacked("-# What would happen", *lines) if lines else ""


def switches(panel: StepScreen, text_boards: bool) -> list[Button]:
    state, found = replace(panel.state, more=False), []
    if panel.step.refine:
        label = f"{'☑' if state.refining else '☐'} {panel.step.refine}"
        found.append(Button(label, panel.make(Tap.FLIP, replace(state, refining=not state.refining))))
    if painter(panel.game.id).zooms and panel.position.turn and not text_boards:
        zoomed = replace(state, whole_board=not state.whole_board)
        found.append(Button("Zoom in" if state.whole_board else "Whole map", panel.make(Tap.ZOOM, zoomed)))
    return found


def _tools(panel: Panel) -> list[Button]:
    match, seat, table, aside = panel.match, panel.seat, panel.view.table, panel.game.aside
    found = []
    if panel.deciding and match.allows_hints:
        found.append(Button("Hint", panel.make(Tap.HINT, panel.state.at(()))))
    if panel.rules.subjects(table) or panel.game.zones(panel.rules, table):
        found.append(buttons.inspect(match.id, seat))
    if painter(panel.game.id).hand:
        found.append(Button("Hand", links.Hand(match.id)))
    if aside and any(option.token == aside.verb for option in panel.position.choices(seat).options):
        found.append(Button(aside.label, panel.make(Tap.GO, panel.state.at((aside.verb,)))))
    found.append(notes.button(panel.data))
    if panel.data.lesson_texts:
        found.append(Button("Lessons", panel.make(Tap.LESSONS)))
    found += [Button("Log", links.Log(match.id)), Button("Rules", links.RulesOf(match.id))]
    return found if panel.deciding else [*found, Button("Refresh", links.Play(match.id))]
