"""What an organiser does to a league as a whole."""

import re
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from math import ceil

from sqlmodel import col, func, select

from bot import tournament
from bot.errors import Refusal
from bot.limits import MAX_OPEN_LEAGUES
from bot.service import servers
from bot.service.leagues import clashes, info, posts, stored
from bot.service.leagues.info import LeagueInfo
from bot.service.leagues.letters import LeagueNews, News
from bot.service.packs import pinning
from bot.service.ratings.model import Skill
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, PairingRow, RatingRow
from bot.tournament import Format, Points
from bot.values import DAY, LeagueStage, Pace, Terms, Venue, content_of
from engine.core.game import Game
from engine.core.words import quoted
from engine.registry import find_game

MAX_NAME = 50
MAX_ROUNDS = 20
MAX_ROUND_DAYS = 90
USUAL_PACE = Pace.LONG_BANK
"""A day is added for each turn, so one visit a day never empties it; and a staller's time has an end."""


@dataclass(frozen=True)
class Change:
    """None leaves a thing as it is."""

    pace: Pace | None = None
    friendly: bool | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    pack: int | None = None
    """The id of a version, or `pinning.NO_PACK`."""
    points: Points | None = None
    round_days: int | None = None
    rounds: int | None = None
    """0 is as many as the format needs."""


def create(tx: Transaction, name: str, format: Format, terms: Terms, wanted: Change) -> LeagueInfo:
    game, venue, name = terms.game, terms.venue, " ".join(name.split())
    servers.check_allowed(tx, venue)
    if not 0 < len(name) <= MAX_NAME or name.startswith("#"):
        raise Refusal(f"A league's name has 1 to {MAX_NAME} characters, and does not start with #.")
    others = [each for each in info.leagues_in(tx, venue.guild_id) if each.stage.is_open]
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal(f"There is already a league called {quoted(name)}. Choose another name.")
    if len(others) >= MAX_OPEN_LEAGUES:
        raise Refusal(f"A server can have {MAX_OPEN_LEAGUES} leagues at a time. Finish or cancel one first.")
    league = LeagueRow(
        **vars(venue),
        name=name,
        game=game.id,
        format=format,
        options=game.recommended_for(content_of(terms.pack)),
        pace=terms.pace or USUAL_PACE,
        friendly=terms.friendly,
        points=list(astuple(Points())),
        round_days=usual_round_days(game),
    )
    pinning.pin(tx, league, terms.pack)
    _apply(tx, league, wanted)
    tx.db.add(league)
    tx.db.flush()
    return info.look_up(tx, league.id)


def usual_round_days(game: Game) -> int:
    """Whole weeks, and enough for a match of the usual length in which each turn waits half a day."""
    return 7 * ceil(game.usual_turns * len(game.seats) / 2 / 7)


def read_points(typed: str) -> Points:
    """ "3/1/0", "3 1 0" or "1-½-0", for a win, a draw and a loss. A fourth is a bye's, else a win's."""
    parts = re.split(r"[\s/,;:–-]+", typed.strip().replace("½", ".5"))
    if len(parts) not in (3, 4) or not all(re.fullmatch(r"\d{1,2}|\d{0,2}\.\d\d?", part) for part in parts):
        raise Refusal(f"I cannot read {quoted(typed)} as points. Give a win, a draw and a loss, like 3/1/0.")
    win, draw, loss, bye = map(float, [*parts, parts[0]][:4])
    if not (win >= draw >= loss and win > loss and win >= bye):
        raise Refusal("A win must be worth more than a loss, with a draw between them, and no bye above it.")
    return Points(win, draw, loss, bye)


def change(tx: Transaction, league_id: int, wanted: Change) -> LeagueInfo:
    league = stored.load_open(tx, league_id, LeagueStage.SIGN_UP)
    _apply(tx, league, wanted)
    posts.changed(tx, league)
    return info.look_up(tx, league.id)


def start(tx: Transaction, league_id: int, organiser: int | None = None) -> None:
    """Seed the entrants by rating, and then by who joined first. The worker does the rest."""
    league = stored.load_open(tx, league_id, LeagueStage.SIGN_UP)
    entrants = stored.still_in(tx, league)
    if len(entrants) < 2:
        raise Refusal("A league needs at least two players.")
    strength = func.avg(col(RatingRow.mu) - 3 * col(RatingRow.sigma))
    query = select(RatingRow.user_id, strength).group_by(col(RatingRow.user_id))
    rated = dict(
        tx.db.exec(query.where(RatingRow.guild_id == league.guild_id, RatingRow.game == league.game)).all()
    )
    newcomer = Skill().mu - 3 * Skill().sigma
    entrants.sort(key=lambda entrant: -rated.get(entrant.user_id or 0, newcomer))
    seeds = sorted(entrant.number for entrant in entrants)
    for seed, entrant in zip(seeds, entrants, strict=True):
        entrant.number = seed
    clashes.settle_avoidances(tx, league)
    shape = stored.shape_of(find_game(league.game))
    league.planned_rounds = planned_rounds(league.format, shape, len(entrants), league.most_rounds)
    league.stage, league.organiser_id = LeagueStage.RUNNING, organiser
    posts.changed(tx, league)


def planned_rounds(format: Format, shape: tournament.Shape, count: int, most: int | None) -> int:
    needed = tournament.rounds_needed(format, shape, count)
    bearable = tournament.most_rounds(format, shape, count) if format is Format.SWISS else needed
    return min(most or needed, bearable or MAX_ROUNDS) if most else needed


def extend(tx: Transaction, league_id: int, organiser: int, days: int) -> float:
    """Put off the pairing of the next round, and give the new deadline."""
    league = stored.load_open(tx, league_id, LeagueStage.RUNNING)
    if not league.paired_rounds:
        raise Refusal("The first round is being paired. Try again in a moment.")
    if league.paired_rounds >= league.planned_rounds:
        raise Refusal("The last round has been paired, and its matches have no deadline to put off.")
    league.deadline = max(league.deadline or 0, tx.now) + days * DAY
    posts.announce(tx, league, LeagueNews(league.id, News.EXTENDED, moderator=organiser))
    posts.changed(tx, league)
    return league.deadline


def cancel(tx: Transaction, league_id: int, organiser: int) -> None:
    """Its live matches go on, or cancelling would be a way out of a lost one."""
    league = stored.load_open(tx, league_id)
    for pairing in stored.unfinished(tx, league, col(PairingRow.match_id).is_(None)):
        tx.db.delete(pairing)
    stored.end(tx, league, LeagueStage.CANCELLED)
    posts.announce(tx, league, LeagueNews(league.id, News.CANCELLED, moderator=organiser))
    posts.changed(tx, league)


def move(tx: Transaction, league_id: int, venue: Venue) -> None:
    """Its posts and its later matches go to another channel."""
    league = stored.load_open(tx, league_id)
    servers.check_allowed(tx, venue)
    if venue.channel_id == league.channel_id:
        raise Refusal("That league is already in this channel.")
    posts.unfollow(tx, league.id, venue.channel_id)
    league.sqlmodel_update(vars(venue) | {"message_id": None})
    posts.changed(tx, league)


def _apply(tx: Transaction, league: LeagueRow, wanted: Change) -> None:
    if wanted.rounds and league.format is Format.KNOCKOUT:
        raise Refusal("A knockout goes on until one player is left, so it takes no number of rounds.")
    before, pack = pinning.pinned(tx, league), pinning.chosen(tx, league, wanted.pack)
    options = {**league.options, **wanted.options}
    league.options = pinning.settle_options(find_game(league.game), options, before, pack)
    pinning.pin(tx, league, pack)
    league.pace, league.round_days = wanted.pace or league.pace, wanted.round_days or league.round_days
    if wanted.friendly is not None:
        league.friendly = wanted.friendly
    if wanted.points:
        league.points = list(astuple(wanted.points))
    if wanted.rounds is not None:
        league.most_rounds = wanted.rounds or None
