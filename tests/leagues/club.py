"""Leagues without Discord: the real service and workers, with a clock and a postman of the test's own."""

from dataclasses import dataclass

import cogs.league.commands  # noqa: F401 (importing it registers the composers)
from benchmarks.offline import play_on, somebody
from bot.application import Application
from bot.service import moderation
from bot.service.dispatch.delivery import Receipt
from bot.service.leagues import entrants, info, organising
from bot.service.leagues.letters import AboutALeague, Crowned, StandingsChanged
from bot.service.lifecycle import seating
from bot.service.matches.stored import load
from bot.service.posts.letters import Occasion, YourTurn
from bot.tournament import Format
from bot.values import Destination, Pace, Terms, Venue
from cogs.league import wording
from cogs.posts.composing import compose
from engine.registry import find_game
from tests.world import Clock, World

ORGANISER = 99


@dataclass
class Said:
    text: str
    pings: list[int]
    dm: int | None


class Club:
    """Its players are 1, 2, 3 and so on, seeded in that order."""

    sql = World.sql

    def __init__(self, path):
        self.clock, self.posts, self.barriers, self.number = Clock(), [], {}, 1
        self.called_back = []
        self.app = Application(path, self.clock)
        self.app.database.open()
        self.app.outbox.courier, self.app.lookout.ask = self._deliver, self._ask

    async def _ask(self, guild_id, channel_id, user_id, private_thread):
        if isinstance(barrier := self.barriers.get(user_id), Exception):
            raise barrier
        return barrier

    async def _deliver(self, parcel):
        letter = parcel.letter
        if letter == YourTurn(Occasion.BACK):
            self.called_back += parcel.pings
        if isinstance(letter, AboutALeague) and not isinstance(letter, StandingsChanged):
            # A champion's post has a picture, which is slow to draw.
            text = (
                f"crowned {wording.title(parcel.league)}"
                if isinstance(letter, Crowned)
                else compose(parcel).text
            )
            self.posts.append(
                Said(text, parcel.pings, parcel.address if parcel.to is Destination.DM else None)
            )
        return Receipt(parcel.address, parcel.id)

    def said(self, text):
        return [each for each in self.posts if text in each.text]

    async def settle(self):
        workers = self.app.lookout, self.app.seasons, self.app.computer, self.app.outbox
        while any(worker.busy for worker in workers):
            for worker in workers:
                await worker.drain()

    async def do(self, operation, *arguments):
        result = await self.app.write(operation, *arguments)
        await self.settle()
        return result

    async def wait(self, **span):
        self.clock.jump(**span)
        await self.app.tick()
        await self.settle()

    async def open(self, players, format="swiss", game="soul-gems", pace=Pace.NONE, days=4, rounds=None):
        terms = Terms(find_game(game), Venue(1, 1, in_place=True), pace=pace)
        wanted = organising.Change(round_days=days, rounds=rounds)
        self.number = (await self.do(organising.create, "Cup", Format(format), terms, wanted)).id
        await self.do(lambda tx: [entrants.join(tx, self.number, somebody(n + 1)) for n in range(players)])

    async def start(self, *terms, **options):
        if terms:
            await self.open(*terms, **options)
        await self.do(organising.start, self.number, ORGANISER)

    async def info(self):
        return await self.app.read(info.look_up, self.number)

    def live(self):
        """The people at each live match of the league."""
        found = {}
        query = (
            "SELECT id, user_id FROM matches JOIN seats ON match_id = id "
            "WHERE league_id = ? AND matches.stage = 'live'"
        )
        for match_id, user_id in self.sql(query, self.number):
            found.setdefault(match_id, set()).add(user_id)
        return found

    def tables(self):
        return sorted(map(sorted, self.live().values()))

    def match(self, *people):
        return next(number for number, seated in self.live().items() if seated >= set(people))

    async def beat(self, winner, loser):
        number = self.match(winner, loser)
        await self.do(seating.resign, number, somebody(loser))
        return number

    async def play(self, match_id, turn):
        def on(tx):
            stored = load(tx, match_id)
            play_on(tx, stored, turn, None)
            for seat in stored.seats:
                seat.turned_up = True

        await self.do(on)

    async def correct(self, match_id, winner):
        def rule(tx):
            moderation.decide(tx, match_id, ORGANISER, load(tx, match_id).held_seat(winner).seat, False)

        await self.do(rule)

    async def withdraw(self, user_id):
        question, matches = await self.do(entrants.ask_to_leave, self.number, user_id)
        await self.do(entrants.leave, self.number, user_id, question)
        return matches

    async def points(self):
        league = await self.info()
        return {league.entrants[row.entrant].user_id: row.points for row in league.standings}

    async def champions(self):
        return [each.user_id for each in (await self.info()).champions]
