"""Whether a match is rated, and if not why not."""

from bot.service.matches.stored import StoredMatch
from bot.values import Stage, Unrated
from engine.core.events import Ending


def unrated_by_terms(stored: StoredMatch) -> Unrated | None:
    """A computer that only stands in for someone changes nothing: the result is still theirs."""
    if stored.pack:
        return Unrated.PACK
    if any(seat.computer and not seat.stand_in for seat in stored.seats):
        return Unrated.COMPUTER
    if any(value.house_rule for _, value in stored.game.chosen_values(stored.row.options)):
        return Unrated.HOUSE_RULE
    return Unrated.FRIENDLY if stored.row.friendly else None


def why_unrated(stored: StoredMatch) -> Unrated | None:
    """None if the match counts for ratings as things stand."""
    row = stored.row
    if row.stage is Stage.LOBBY:
        return unrated_by_terms(stored)
    return None if row.rated else unrated_by_terms(stored) or row.unrated or Unrated.COMPUTER


def unrated_if_it_ends(stored: StoredMatch, ending: Ending) -> Unrated | None:
    if not _began_rated(stored):
        return why_unrated(stored)
    if ending.is_void:
        return Unrated.CALLED_OFF
    too_soon = ending in (Ending.RESIGNATION, Ending.AGREEMENT) and stored.match.status.round <= 1
    return Unrated.TOO_SOON if too_soon else None


def counts(stored: StoredMatch) -> bool:
    """Something rides on its result, so nobody may walk away from it or rule on their own."""
    return _began_rated(stored) or stored.row.league_id is not None


def _began_rated(stored: StoredMatch) -> bool:
    return stored.row.rated or stored.row.unrated is not None
