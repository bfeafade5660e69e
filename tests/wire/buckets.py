"""Discord's rate limits: a bucket for each route in each channel, server or webhook, and one for the bot."""

import hashlib
import re
import time
from dataclasses import dataclass

_PLACE = re.compile(r"/(?:channels|guilds)/\d+|/(?:webhooks|interactions)/\d+/[^/]+|")


@dataclass
class Bucket:
    name: str
    limit: int
    seconds: float
    used: int = 0
    resets_at: float = 0

    @property
    def reset_after(self):
        return max(self.resets_at - time.monotonic(), 0.001)

    @property
    def headers(self):
        return {
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(self.limit - self.used),
            "X-RateLimit-Reset": f"{time.time() + self.reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{self.reset_after + 0.001:.3f}",
            "X-RateLimit-Bucket": self.name,
        }

    def take(self):
        """Whether there was room for one more request. A window opens with its first."""
        if (now := time.monotonic()) >= self.resets_at:
            self.used, self.resets_at = 0, now + self.seconds
        if self.used == self.limit:
            return False
        self.used += 1
        return True


class Buckets:
    def __init__(self):
        self.limits = {"POST /channels/*/threads": (50, 300), "*": (5, 1)}
        """Requests and seconds, by the first pattern that fits. Discord does not publish its own."""
        self.whole_bot = Bucket("global", 50, 1)
        self._buckets = {}

    def of(self, request):
        place = _PLACE.match(request.path)[0]
        route = request.method + re.sub(r"\d+", "", request.path.removeprefix(place))
        pattern = next(each for each in self.limits if request.matches(each))
        name = hashlib.sha256((route if pattern == "*" else pattern).encode()).hexdigest()[:32]
        return self._buckets.setdefault((name, place), Bucket(name, *self.limits[pattern]))
