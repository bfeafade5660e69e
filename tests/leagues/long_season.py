"""A season of each game, through the real bot, with simulated players who visit once a day.

One stalls, one takes a holiday and one leaves the server. The bot is restarted, and restored from a backup.
It takes too long for the suite: python -m tests.leagues.long_season [FORMAT]
"""

import asyncio
import shutil
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from sqlmodel import select

from benchmarks.crash_leagues import faults_in
from benchmarks.thumb import controls_in
from bot.application import Application
from bot.service.leagues import info
from bot.service.lifecycle import listing
from bot.service.matches.stored import StoredMatch, load, load_all
from bot.service.transaction import Transaction
from bot.simulated import Server, simulated_server
from bot.store.backups import back_up
from bot.store.tables import MatchRow
from bot.tournament import Format
from bot.values import DAY, HOUR, LeagueStage, Stage
from engine.core.events import Ending
from engine.registry import GAMES

PLAYERS = 6
STALLER, HOLIDAYMAKER, LEAVER = 1, 2, 3
RESTART_DAY, LEAVING_DAY, BACKUP_DAY, HOLIDAY = 3, 6, 12, range(4, 11)
MOST_DAYS = 500
_LAST_CHANCE = DAY + HOUR
"""The staller moves only when their time would run out before their next visit."""

_BY_PLAY = {Ending.RULES, Ending.TURN_LIMIT, Ending.RESIGNATION}
_BY_THE_CLOCK = {Ending.EMPTY_BANK, Ending.FORFEIT}


class Clock:
    def __init__(self) -> None:
        self.moment = datetime(2026, 3, 2, 12, tzinfo=UTC)

    def __call__(self) -> datetime:
        return self.moment


class Club:
    def __init__(self, server: Server, clock: Clock, folder: Path) -> None:
        self.server, self.clock, self.backup = server, clock, folder / "backup.db"
        self.people = [server.join(f"p{number + 1}") for number in range(PLAYERS)]
        role = server.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        self.organiser = server.guild.add_member(server.env.create_user("organiser"), roles=[role])
        self.least_bank = float("inf")
        """Of those who play at each visit."""
        self.entered: dict[int, Ending | None] = {}
        """How each match had really ended, whose result the restore lost."""
        self.in_two_rounds = False

    @property
    def app(self) -> Application:
        return self.server.bot.app

    async def league(self) -> info.LeagueInfo:
        return await self.app.read(info.look_up, 1)

    def said(self, text: str) -> list[str]:
        posts = (each.content for each in self.server.channel.history() if not each.flags.ephemeral)
        return [post for post in posts if text in post]

    async def start(self, game: str, format: Format) -> None:
        post = await self._ask(self.organiser, "league create", name="Cup", game=game, format=format.value)
        for actor in self.people:
            await self._ask(actor, "settings", text_boards=True)  # Nobody looks at their panels.
            await self._ask(actor, "league join")
        await self._press(post, "Start")

    async def spend_a_day(self, day: int) -> None:
        if day == RESTART_DAY:
            await self._restart()
        if day == HOLIDAY.start:
            await self._ask(self.people[HOLIDAYMAKER], "away", days=len(HOLIDAY))
        if day == LEAVING_DAY:
            self.server.guild.remove_member(self.people[LEAVER])
        if day == BACKUP_DAY:
            back_up(self.app.database.path, self.backup)
        if day == BACKUP_DAY + 1:
            await self._restore()
        for number, actor in enumerate(self.people):
            await self._wait(DAY / PLAYERS)
            is_gone = (number == LEAVER and day >= LEAVING_DAY) or (number == HOLIDAYMAKER and day in HOLIDAY)
            if not is_gone:
                await self._visit(actor, stalls=number == STALLER)
        league = await self.league()
        self.in_two_rounds |= any(
            each.round < league.open_rounds.start and not each.is_over for each in league.history
        )

    async def _visit(self, actor: simcord.MemberActor, stalls: bool) -> None:
        for stored in await self.app.read(listing.stored_matches_of, actor.id, Stage.LIVE):
            while seat := next((each for each in stored.seats_of(actor.id) if each.awaited), None):
                left = (seat.deadline or 0) - self.app.now()
                if stalls and left > _LAST_CHANCE:
                    break
                if not stalls and stored.match.status.interrupted is None:
                    self.least_bank = min(self.least_bank, left)
                action = stored.match.advise(seat.seat, "normal")
                answer = await self._ask(actor, "move", action=action, match=str(stored.id))
                before, stored = stored, await self.app.read(load, stored.id)
                assert stored.row.snapshot != before.row.snapshot, f"{action}: {answer.content}"

    async def _restore(self) -> None:
        """Lose a day. The organiser enters the results that went with it, as their last posts show them."""
        ended = {stored.id: stored for stored in await self.app.read(_matches, Stage.OVER)}
        await self.app.close()
        shutil.copy(self.backup, self.app.database.path)
        await self._restart()
        await self._wait(15)
        for lost in await self.app.read(_matches, Stage.OVER):
            if lost.row.ending is Ending.SEED_REVEALED:
                assert any(self.organiser.mention in post for post in self.said(f"match #{lost.id} "))
                row = ended[lost.id].row
                names = (lost.game.side_of(seat).name or lost.seats[seat].name for seat in row.winners)
                asked = await self._ask(self.organiser, "league correct", match=str(lost.id))
                await self._press(asked, next((f"Win for {name}" for name in names), "Draw"))
                self.entered[lost.id] = row.ending

    async def _restart(self) -> None:
        await self.server.restart()
        await self.server.env.settle()

    async def _wait(self, seconds: float) -> None:
        """With the bot up, until its next tick."""
        self.clock.moment += timedelta(seconds=seconds)
        await self.server.env.advance_time(15)

    async def _ask(
        self, actor: simcord.MemberActor, command: str, **options: object
    ) -> simcord.ResponseMessage:
        result = await actor.slash(self.server.channel, command, **options)
        answer = result.followups[-1] if result.followups else result.response
        assert answer is not None
        return answer

    async def _press(self, message: simcord.ResponseMessage, label: str) -> None:
        button = next(each for each in controls_in(message.components) if each.get("label") == label)
        await self.organiser.click(message, custom_id=button["custom_id"])


def _matches(tx: Transaction, stage: Stage) -> list[StoredMatch]:
    return load_all(tx, tx.db.exec(select(MatchRow.id).where(MatchRow.stage == stage)))


async def play_season(game: str, format: Format, folder: Path) -> str:
    clock = Clock()
    async with simulated_server(folder / "longtable.db", clock) as server:
        club, day, crowned = Club(server, clock, folder), 0, 0
        await club.start(game, format)
        while not crowned or not all(each.is_over for each in (await club.league()).history):
            await club.spend_a_day(day)
            day += 1
            crowned = crowned or (day if (await club.league()).stage is LeagueStage.FINISHED else 0)
            assert day < MOST_DAYS, "The season has no end."
        league = await club.league()
        assert league.champions and len(club.said("🏆 **")) == 1
        assert await club.app.read(faults_in, league) == []
        endings: Counter[Ending | None] = Counter()
        for stored in await club.app.read(_matches, Stage.OVER):
            ending = club.entered.get(stored.id, stored.row.ending)
            assert ending in _BY_PLAY | _BY_THE_CLOCK, f"Match {stored.id} ended by {ending}."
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


if __name__ == "__main__":
    main(*sys.argv[1:])
