"""What one person may ask of the bot. docs/moderating.md states these; all are well above real use."""

from collections import deque
from dataclasses import dataclass
from math import ceil

from bot.errors import Refusal

MAX_LOBBIES = 10
MAX_SEEKS = 10
MAX_LIVE_MATCHES = 100
MAX_SAVED = 25
MAX_WATCHES = 5
MAX_SECOND_THOUGHTS = 500
MAX_BLOCKS = 200
MAX_ENTRANTS = 256
MAX_OPEN_LEAGUES = 25
MAX_PACKS = 20
MAX_PACK_VERSIONS = 50


@dataclass(frozen=True)
class Allowance:
    """How many times something may be done in so many minutes."""

    things: str
    count: int
    minutes: int = 10


NEW_MATCHES = Allowance("new matches", 30)
CHALLENGES = Allowance("challenges to one player", 5)
HINTS = Allowance("hints", 120)
ANIMATIONS = Allowance("animated replays", 5)
REVIEWS = Allowance("new reviews", 10)
EXPORTS = Allowance("exports", 20)
ANNOUNCEMENTS = Allowance("announcements to the table", 20)
PACK_CHECKS = Allowance("checks of a pack", 60)
PACK_UPLOADS = Allowance("new versions of a server's packs", 30, minutes=60)
PACK_TRIALS = Allowance("repeated trials of a server's packs", 5)


class Throttle:
    def __init__(self) -> None:
        self._uses: dict[tuple[Allowance, object], deque[float]] = {}

    def spend(self, allowance: Allowance, who: object, now: float) -> None:
        uses = self._uses.setdefault((allowance, who), deque(maxlen=allowance.count))
        wait = allowance.minutes - (now - uses[0]) / 60 if len(uses) == allowance.count else 0
        if wait > 0:
            raise Refusal(
                f"The limit is {allowance.count} {allowance.things} in {allowance.minutes} minutes. "
                f"Try again in {ceil(wait)} min."
            )
        uses.append(now)

    def forget_old(self, now: float) -> None:
        self._uses = {key: uses for key, uses in self._uses.items() if now - uses[-1] < key[0].minutes * 60}
