"""A season of each game, through the real bot, with simulated players who visit once a day.

One stalls, one takes a holiday and one leaves the server. The bot is restarted, and restored from a backup.
"""

import asyncio
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.crash_leagues import faults_in
from bot.service.lifecycle import listing
from bot.store.backups import back_up
from bot.tournament import Format
from bot.values import DAY, HOUR, LeagueStage, Stage
from engine.core.events import Ending
from engine.registry import GAMES
from tests.leagues.season import Season, crowd
from tests.world import open_world

PLAYERS = 6
STALLER, HOLIDAYMAKER, LEAVER = 1, 2, 3
RESTART_DAY, LEAVING_DAY, BACKUP_DAY, HOLIDAY = 3, 6, 12, range(4, 11)
MOST_DAYS = 500
_LAST_CHANCE = DAY + HOUR
"""The staller moves only when their time would run out before their next visit."""

_BY_PLAY = {Ending.RULES, Ending.TURN_LIMIT, Ending.RESIGNATION}
_BY_THE_CLOCK = {Ending.EMPTY_BANK, Ending.FORFEIT}


class Club:
    def __init__(self, world: Any, season: Any, people: list[Any], folder: Path) -> None:
        self.world, self.season, self.people, self.backup = world, season, people, folder / "backup.db"
        self.least_bank = float("inf")
        """Of those who play at each visit."""
        self.entered: dict[int, Ending] = {}
        """How each match had really ended, whose result the restore lost."""
        self.in_two_rounds = False

    async def spend_a_day(self, day: int) -> None:
        world = self.world
        if day == RESTART_DAY:
            await world.restart()
        if day == HOLIDAY.start:
            await world.ask(self.people[HOLIDAYMAKER], "away", days=len(HOLIDAY))
        if day == LEAVING_DAY:
            world.guild.remove_member(self.people[LEAVER])
        if day == BACKUP_DAY:
            back_up(world.app.database.path, self.backup)
        if day == BACKUP_DAY + 1:
            await self._restore()
        for number, actor in enumerate(self.people):
            await world.wait(hours=24 / PLAYERS)
            is_gone = (number == LEAVER and day >= LEAVING_DAY) or (number == HOLIDAYMAKER and day in HOLIDAY)
            if not is_gone:
                await self._visit(actor, stalls=number == STALLER)
        league = await self.season.info()
        self.in_two_rounds |= any(
            each.round < league.open_rounds.start and not each.is_over for each in league.history
        )

    async def _visit(self, actor: Any, stalls: bool) -> None:
        world = self.world
        for stored in await world.app.read(listing.stored_matches_of, actor.id, Stage.LIVE):
            while seat := next((each for each in stored.seats_of(actor.id) if each.awaited), None):
                left = (seat.deadline or 0) - world.app.now()
                if stalls and left > _LAST_CHANCE:
                    break
                if not stalls and stored.match.status.interrupted is None:
                    self.least_bank = min(self.least_bank, left)
                action = stored.match.advise(seat.seat, "normal")
                answer = await world.ask(actor, "move", action=action, match=str(stored.id))
                before, stored = stored, await world.stored(stored.id)
                assert stored.row.snapshot != before.row.snapshot, f"{action}: {answer.content}"

    async def _restore(self) -> None:
        """Lose a day. The organiser enters the results that went with it, as their last posts show them."""
        world = self.world
        ended = {
            number: await world.stored(number)
            for (number,) in world.sql("SELECT id FROM matches WHERE stage = 'over'")
        }
        await world.app.close()
        shutil.copy(self.backup, world.app.database.path)
        await world.restart()
        await world.wait(seconds=15)
        for (number,) in world.sql("SELECT id FROM matches WHERE ending = ?", Ending.SEED_REVEALED):
            assert any(f"match #{number} " in text for text in world.pings(world.mod))
            row, seats = ended[number].row, ended[number].seats
            winner = row.winners and (
                ended[number].game.side_of(row.winners[0]).name or seats[row.winners[0]].name
            )
            asked = await world.ask(world.mod, "league correct", match=str(number))
            await world.press(world.mod, asked, f"Win for {winner}" if winner else "Draw")
            self.entered[number] = row.ending


async def play_season(game: str, format: Format, folder: Path) -> str:
    async with open_world(folder / "longtable.db") as world:
        people = crowd(world, PLAYERS)
        for actor in people:
            await world.ask(actor, "settings", text_boards=True)  # Nobody looks at their panels.
        season = await Season.start(world, people, format.value, game)
        club, day, crowned = Club(world, season, people, folder), 0, 0
        while not crowned or await season.live():
            await club.spend_a_day(day)
            day += 1
            crowned = crowned or (day if (await season.info()).stage is LeagueStage.FINISHED else 0)
            assert day < MOST_DAYS, "The season has no end."
        league = await season.info()
        assert league.champions and len(season.said("🏆 **")) == 1
        assert await world.app.read(faults_in, league) == []
        endings: Counter[Ending] = Counter()
        for number, stored_ending in world.sql("SELECT id, ending FROM matches"):
            ending = club.entered.get(number, Ending(stored_ending))
            assert ending in _BY_PLAY | _BY_THE_CLOCK, f"Match {number} ended by {ending}."
            endings[ending] += 1
        assert club.least_bank > DAY, "One visit a day all but emptied a bank."
    facts = (
        f"{game}, {format}: a champion on day {crowned}, the last match on day {day}",
        f"{league.open_rounds.stop - 1} rounds, {'overlapping' if club.in_two_rounds else 'apart'}",
        ", ".join(f"{count} {how}" for how, count in endings.most_common()),
        f"{len(club.entered)} entered after the restore",
        f"least bank {club.least_bank / DAY:.1f} days",
    )
    return "; ".join(facts)


def main(format: str = Format.SWISS) -> None:
    for game in GAMES:
        with TemporaryDirectory() as folder:
            print(asyncio.run(play_season(game, Format(format), Path(folder))), flush=True)
