"""Offering a draw, and answering the offer."""

from bot.service import questions
from bot.service.matches.info import MatchInfo
from bot.service.turns import draws
from cogs.match import offers
from cogs.ui import buttons, wording
from cogs.ui.asking import answering, new_question
from cogs.ui.interaction import Request
from cogs.ui.links import Answer, Draw
from cogs.ui.routing import handles_match
from cogs.ui.screen import RISKY, Button, Screen


@handles_match(Draw)
async def _draw(request: Request, control: Draw, match: MatchInfo) -> None:
    write, person = request.app.write, request.person
    async with answering(request):
        if control.answer is Answer.DECLINE:
            withdrawn = await write(draws.decline, match.id, control.question, person)
            await request.show(f"You have {'withdrawn from' if withdrawn else 'declined'} the draw.")
            return
        if control.answer is Answer.ACCEPT:
            match = await write(draws.accept, match.id, control.question, person)
        elif control.answer is Answer.CONFIRM:
            match = await write(
                questions.confirmed(control.question, person.id, match.id, draws.offer),
                match.id,
                person,
                True,
            )
        elif await request.app.read(draws.would_end_it, match.id, person):
            await _ask(request, match)
            return
        else:
            match = await write(draws.offer, match.id, person)
        waiting = "It is a draw once everyone else agrees."
        await request.show("The match is drawn." if match.is_over else waiting + offers.draw_stakes(match))


async def _ask(request: Request, match: MatchInfo) -> None:
    why = "Everyone else has agreed" if len(match.people) > 1 else "The computer always agrees"
    confirm = Button("Draw it", Draw(match.id, Answer.CONFIRM, await new_question(request, match.id)), RISKY)
    text = f"End **{wording.title(match)}** as a draw? {why}, so it ends at once.{offers.draw_stakes(match)}"
    await request.show(Screen(text, [[confirm, buttons.play(match.id, "Play on")]]))
