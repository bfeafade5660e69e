"""The monkey in a server with leagues: people come, go and resign, and organisers meddle."""

import os

import pytest

from benchmarks.crash_leagues import faults_in
from bot.service.leagues import info
from bot.tournament import Format
from tests.leagues.season import Season
from tests.matches.test_monkey import SEEDS, Monkey

STEPS = int(os.environ.get("MONKEY_STEPS", "60"))
GAMES = ("soul-gems", "cataclysm")


class LeagueMonkey(Monkey):
    async def step(self):
        if self.rng.random() < 0.5:
            await super().step()
            return
        world, choose = self.world, self.rng.choice
        player, other, league = choose(self.people), choose(self.people), {"league": choose("12")}
        match = {"match": str(choose(world.sql("SELECT id FROM matches"))[0])}
        actor, command, options = choose(
            [
                *[(player, "league join", league), (player, "match resign", {})] * 3,
                (player, "league withdraw", league),
                (player, "league standings", league),
                (player, "league export", league),
                (world.mod, "league correct", match),
                (world.mod, "league extend", league | {"days": 1}),
                (world.mod, "league remove", league | {"player": player}),
                (world.mod, "league replace", league | {"player": player, "to": other}),
            ]
        )
        await self.note(actor, await actor.slash(world.channel, command, **options))
        for _ in range(2):
            await self.referee.check(actor)
            await self.use(*self.answers[-1][:2])
        await self.referee.check(actor)
        if (offer := world.channel.history(viewer=other)[-1]).content.count("will you take over"):
            await self.use(other, offer)
            await self.referee.check(other)


@pytest.mark.parametrize("seed", SEEDS)
async def test_whatever_the_monkey_does_a_season_ends_with_its_books_in_order(world, seed):
    monkey = LeagueMonkey(world, seed)
    for place, game in enumerate(GAMES):
        format = list(Format)[(seed + place) % len(Format)].value
        await Season.start(world, monkey.people[place : place + 3], format, game, game, pace="1d", days=4)
    await monkey.referee.check(None)
    for _ in range(STEPS):
        await monkey.step()
    world.env.backend.faults.clear()
    for (match_id,) in world.sql("SELECT id FROM matches WHERE paused"):
        await world.ask(world.mod, "admin resume", match=str(match_id))
    for _ in range(40):
        if world.sql("SELECT id FROM leagues WHERE stage = 'running'"):
            await world.wait(days=30)
    for (number,) in world.sql("SELECT id FROM leagues WHERE stage != 'signing up'"):
        league = await world.app.read(info.look_up, number)
        assert not league.stage.is_open and await world.app.read(faults_in, league) == []
