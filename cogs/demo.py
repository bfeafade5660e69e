"""/demo, which only the demo has: buttons that move its clock on."""

from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.demo.clock import DemoClock
from cogs.ui.controls import Control
from cogs.ui.interaction import Request, answered
from cogs.ui.routing import handles
from cogs.ui.screen import MAIN, PLAIN, Button, Screen

_SPANS = {1: "an hour", 6: "6 hours", 24: "a day"}
_WELCOME = (
    "Matches take days. Skip ahead to see reminders and timeouts. "
    "Anyone here can /league create and /pack upload."
)


class Skip(Control, frozen=True, tag="demo-skip"):
    hours: int


class Demo(commands.Cog):
    def __init__(self, clock: DemoClock) -> None:
        self.clock = clock

    @app_commands.command(name="demo", description="Move the demo's clock on, to see reminders and timeouts.")
    @answered
    async def demo(self, request: Request) -> None:
        request.public = True
        await request.publish(self.screen(_WELCOME))

    def screen(self, news: str) -> Screen:
        buttons = [Button(f"Skip {span}", Skip(n), MAIN if n == 24 else PLAIN) for n, span in _SPANS.items()]
        text = f"⏩ {news}\n-# It is <t:{self.clock().timestamp():.0f}:F>. /demo brings these buttons back."
        return Screen(text, [buttons])


@handles(Skip)
async def _skip(request: Request, skip: Skip) -> None:
    demo = request.bot.get_cog("Demo")
    assert isinstance(demo, Demo)
    await demo.clock.skip(request.app, skip.hours)
    await request.publish(demo.screen(f"Skipped {_SPANS[skip.hours]}."))


async def add_to(bot: Longtable, clock: DemoClock) -> None:
    await bot.add_cog(Demo(clock))
