"""OpenSkill, for two sides of any sizes."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.values import Score

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma

    @property
    def shown(self) -> int:
        """A cautious estimate, scaled so that a newcomer stands at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def rate(sides: Sequence[Sequence[Skill]], scores: Sequence[Score]) -> list[list[Skill]]:
    """Each seat's skill after the match."""
    # OpenSkill adds up a team's strength, so a lone seat against three counts three times over.
    size = lcm(*map(len, sides))
    teams = [[_model.rating(*skill) for skill in [*side] * (size // len(side))] for side in sides]
    rated = _model.rate(teams, ranks=[0 if score is Score.WIN else 1 for score in scores])
    return [
        [Skill(each.mu, each.sigma) for each in team[: len(side)]]
        for team, side in zip(rated, sides, strict=True)
    ]
