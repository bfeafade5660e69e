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

WINDOW = 600


@dataclass(frozen=True)
class Allowance:
    """How many times something may be done in `WINDOW` seconds."""

    things: str
    count: int


NEW_MATCHES = Allowance("new matches", 30)
CHALLENGES = Allowance("challenges to one player", 5)
HINTS = Allowance("hints", 120)
ANIMATIONS = Allowance("animated replays", 5)
REVIEWS = Allowance("new reviews", 10)
EXPORTS = Allowance("exports", 20)
ANNOUNCEMENTS = Allowance("announcements to the table", 20)


class Throttle:
    def __init__(self) -> None:
        self._uses: dict[tuple[Allowance, object], deque[float]] = {}

    def spend(self, allowance: Allowance, who: object, now: float) -> None:
        uses = self._uses.setdefault((allowance, who), deque(maxlen=allowance.count))
        if len(uses) == allowance.count and now - uses[0] < WINDOW:
            minutes = ceil((uses[0] + WINDOW - now) / 60)
            raise Refusal(
                f"The limit is {allowance.count} {allowance.things} in {WINDOW // 60} minutes. "
                f"Try again in {minutes} min."
            )
        uses.append(now)

    def forget_old(self, now: float) -> None:
        self._uses = {key: uses for key, uses in self._uses.items() if now - uses[-1] < WINDOW}
