"""A league in the simulated server, and the things that its people do."""

import csv
import re
from io import StringIO

from bot.service.leagues import entrants, info
from bot.service.lifecycle import seating
from bot.values import Person


class Season:
    def __init__(self, world, number, post_id, people):
        self.world, self.number, self.post_id = world, number, post_id
        self.people = {actor.id: actor for actor in people}

    @classmethod
    async def open(cls, world, people, format="swiss", game="soul-gems", name="Winter Cup", **options):
        """Opened by the moderator, with these people entered."""
        post = await world.ask(world.mod, "league create", name=name, game=game, format=format, **options)
        season = cls(world, int(re.search(r"league #(\d+)", post.content)[1]), post.id, people)
        if people:
            await season.do(lambda tx: [entrants.join(tx, season.number, person(each)) for each in people])
        return season

    @classmethod
    async def start(cls, world, people, *terms, **options):
        season = await cls.open(world, people, *terms, **options)
        await world.press(world.mod, season.post, "Start")
        return season

    @property
    def post(self):
        """The sign-up post, which becomes the standings."""
        return next(message for message in self.world.channel.history() if message.id == self.post_id)

    def said(self, text, channel=None):
        messages = (channel or self.world.channel).history()
        return [each for each in messages if text in each.content and not each.flags.ephemeral]

    async def do(self, operation, *arguments):
        result = await self.world.app.write(operation, *arguments)
        await self.world.app.seasons.drain()
        await self.world.app.outbox.drain()
        await self.world.env.settle()
        return result

    async def info(self):
        return await self.world.app.read(info.look_up, self.number)

    async def live(self):
        """Who is in each seat, by match."""
        found = {}
        query = (
            "SELECT id, user_id FROM matches JOIN seats ON match_id = id "
            "WHERE league_id = ? AND matches.stage = 'live' ORDER BY id, seat"
        )
        for match_id, user_id in self.world.sql(query, self.number):
            found.setdefault(match_id, []).append(self.people.get(user_id))
        return found

    async def match_of(self, actor):
        return next(match_id for match_id, seated in (await self.live()).items() if actor in seated)

    async def lose(self, match_id, *losers):
        await self.do(
            lambda tx: [seating.resign(tx, match_id, person(each)) for each in dict.fromkeys(losers)]
        )

    async def play_round(self, *but):
        """In each two-seat match whoever joined later resigns, bar at the tables of these people."""
        order = list(self.people.values())
        losers = {
            match_id: max(seated, key=order.index)
            for match_id, seated in (await self.live()).items()
            if not any(actor in seated for actor in but)
        }
        await self.do(lambda tx: [seating.resign(tx, number, person(who)) for number, who in losers.items()])

    async def act(self, match_id, actor):
        """Play harmlessly for as long as the person is awaited."""
        while seats := [s for s in (await self.world.stored(match_id)).seats_of(actor.id) if s.awaited]:
            action = (await self.world.stored(match_id)).match.default_action(seats[0].seat)
            await self.world.ask(actor, "move", action=action, match=str(match_id))

    async def points(self):
        league = await self.info()
        return {league.entrants[row.entrant].name: row.points for row in league.standings}

    async def rows(self):
        return await spreadsheet(
            await self.world.ask(self.world.mod, "league export", league=f"#{self.number}")
        )


def person(actor):
    return Person(actor.id, actor.user.name, actor.user.name)


def crowd(world, count):
    return [world.server.join(f"p{number:02}") for number in range(1, count + 1)]


async def spreadsheet(message):
    data = await message.attachments[0].read()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"), newline="")))
