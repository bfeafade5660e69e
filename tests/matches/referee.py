"""What must hold after anything that the monkey does. Time and pings are counted here, not by the bot."""

import re
from collections import Counter

from bot.service.matches.entries import read_entries
from bot.service.matches.stored import load
from bot.values import HOUR
from engine.core.events import Departure, Ended, Ending, SeatLeft, TimedOut

SHORTEST_REACTION = 8 * HOUR
AWAITED = """
    SELECT id, turn, seat, user_id, told FROM seats JOIN matches ON id = match_id
    WHERE awaited AND user_id AND NOT paused"""


def is_timeout(event):
    return (
        isinstance(event, TimedOut)
        or (isinstance(event, SeatLeft) and event.how is Departure.TIMED_OUT)
        or (isinstance(event, Ended) and event.ending in (Ending.FORFEIT, Ending.EMPTY_BANK))
    )


class Referee:
    def __init__(self, world):
        self.world = world
        self.turns, self.entries, self.first_holders = {}, Counter(), {}
        self.messages = set()
        self.knowing = set()
        """Who has been pinged or has acted since a match's turn began, as (match, person)."""
        self.playable = Counter()
        """Seconds in which a seat's holder knew and could play, by (match, seat, turn)."""
        self.timeouts = 0

    def count_playable(self, seconds):
        """Call it before this much time passes with the bot up and in the server."""
        now = self.world.clock().timestamp()
        for match_id, turn, seat, user_id, _ in self.world.sql(AWAITED):
            absences = self.world.sql("SELECT start, end FROM pauses WHERE user_id = ?", user_id)
            away = sum(max(min(end, now + seconds) - max(start, now), 0) for start, end in absences)
            if (match_id, user_id) in self.knowing:
                self.playable[match_id, seat, turn] += seconds - away

    async def check(self, actor):
        """After one step, which `actor` took if anyone did."""
        for match_id, turn, entries in self.world.sql("SELECT id, turn, entries FROM matches WHERE entries"):
            if self.turns.get(match_id) != turn:
                self.knowing = {each for each in self.knowing if each[0] != match_id}
            if entries != self.entries[match_id]:
                await self.check_timeouts(match_id)
                self.knowing.add((match_id, actor and actor.id))
            self.turns[match_id], self.entries[match_id] = turn, entries
        self.note_pings()
        self.check_letters()
        self.check_results()

    def note_pings(self):
        for messages in self.world.env.backend.messages.values():
            for message in (messages[key] for key in messages.keys() - self.messages):
                self.messages.add(message.id)
                if called := re.match(r"(?:<@\d+> )+", message.content):
                    matches, people = (
                        re.findall(r"#(\d+)\*\*", message.content),
                        re.findall(r"\d+", called[0]),
                    )
                    self.knowing |= {(int(match), int(user)) for match in matches for user in people}

    async def check_timeouts(self, match_id):
        """Nobody is timed out without a delivered ping and a whole budget of playable time."""
        start, pace = self.entries[match_id], (await self.world.stored(match_id)).row.pace
        for entry in await self.world.app.read(lambda tx: read_entries(tx, load(tx, match_id), start)):
            for event in filter(is_timeout, entry.events):
                reacting = isinstance(event, TimedOut) and event.reacting
                turns = range(entry.turn + 1) if pace.increment and not reacting else [entry.turn]
                had = sum(self.playable[match_id, event.seat, turn] for turn in turns)
                assert had >= (SHORTEST_REACTION if reacting else pace.seconds) - 1, (match_id, entry)
                self.timeouts += 1

    def check_letters(self):
        """An awaited person who has not been told has a letter waiting."""
        letters = self.world.sql("SELECT match_id, value FROM outbox, json_each(pings)")
        for match_id, _, _, user_id, told in self.world.sql(AWAITED):
            assert (match_id, user_id) in (self.knowing if told else letters)

    def check_results(self):
        """A match that ended has a result for whoever began in each seat, and ratings count just those."""
        sql = self.world.sql
        for match_id, seat, user_id in sql("SELECT match_id, seat, user_id FROM seats WHERE stage = 'live'"):
            self.first_holders.setdefault((match_id, seat), user_id)
        results = {row[:2]: row[2:] for row in sql("SELECT match_id, seat, user_id, rated FROM results")}
        for match_id, seat, rated in sql(
            "SELECT id, seat, rated FROM matches JOIN seats ON id = match_id WHERE matches.stage = 'over'"
        ):
            assert results[match_id, seat] == (self.first_holders[match_id, seat], rated)
        counted = sql(
            "SELECT user_id, game, side, count(DISTINCT match_id) FROM results "
            "WHERE rated AND user_id AND (stayed OR score = 'loss') GROUP BY 1, 2, 3"
        )
        assert set(counted) == set(sql("SELECT user_id, game, side, wins + draws + losses FROM ratings"))

    def note_erased(self, user_id):
        self.first_holders = {
            key: None if each == user_id else each for key, each in self.first_holders.items()
        }
