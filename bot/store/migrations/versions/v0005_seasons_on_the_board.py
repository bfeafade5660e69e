"""Seasons that are decided on the board, and clocks that run only for those who can see them."""

import json

import sqlalchemy as sa
from alembic import op

from bot.store.migrations import prose_logs

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _clocks()
    _second_thoughts()
    _forget_quiet_hours()
    op.drop_column("questions", "unnumbered")
    prose_logs.upgrade(op.get_bind())
    _reviews()
    _leagues()
    _following()
    _puzzles()
    _packs()
    _tell_leagues_of_the_new_rule()


def _packs() -> None:
    op.create_table(
        "packs",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("guild_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("last_number", sa.Integer(), nullable=False),
        sa.Index("ix_packs_name", "guild_id", "key", unique=True),
    )
    op.create_table(
        "pack_versions",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("pack_id", sa.Integer(), sa.ForeignKey("packs.id"), nullable=False),
        sa.Column("guild_id", sa.Integer(), nullable=False, index=True),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("about", sa.String(), nullable=False),
        sa.Column("content_hash", sa.String(), sa.ForeignKey("contents.hash"), nullable=False, index=True),
        sa.Column("file", sa.LargeBinary(), nullable=False),
        sa.Column("user_id", sa.Integer(), index=True),
        sa.Column("uploaded_at", sa.Float(), nullable=False),
        sa.Column("report", sa.String()),
        sa.Column("failed", sa.Boolean(), nullable=False),
        sa.Index("ix_pack_versions_number", "pack_id", "number", unique=True),
        sqlite_autoincrement=True,
    )
    for table in ("matches", "leagues"):
        op.add_column(table, sa.Column("pack_name", sa.String()))
        op.add_column(table, sa.Column("pack_version", sa.Integer()))
    # Alembic would copy the whole table to add a reference.
    op.execute("ALTER TABLE leagues ADD COLUMN content_hash VARCHAR REFERENCES contents (hash)")
    op.add_column("matches", sa.Column("picks", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("matches", sa.Column("rounds", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("ix_matches_content_hash", "matches", ["content_hash"])


def _puzzles() -> None:
    op.add_column("guilds", sa.Column("puzzle_channel_id", sa.Integer()))
    op.add_column("guilds", sa.Column("puzzle_game", sa.String()))
    op.add_column("guilds", sa.Column("puzzle_day", sa.Integer()))
    op.create_index(
        "ix_guilds_puzzle_day", "guilds", ["puzzle_day"], sqlite_where=sa.text("puzzle_day IS NOT NULL")
    )
    op.create_table(
        "puzzle_attempts",
        sa.Column("user_id", sa.Integer(), primary_key=True),
        sa.Column("game", sa.String(), primary_key=True),
        sa.Column("day", sa.Integer(), primary_key=True),
        sa.Column("puzzle", sa.String(), nullable=False),
        sa.Column("line", sa.JSON(), nullable=False),
        sa.Column("decision", sa.Integer(), nullable=False),
        sa.Column("drafts", sa.JSON(), nullable=False),
        sa.Column("played_at", sa.Float(), nullable=False),
        sa.Column("solved", sa.Boolean(), nullable=False),
        sa.Column("gave_up", sa.Boolean(), nullable=False),
    )


def _leagues() -> None:
    op.add_column("leagues", sa.Column("drawn_version", sa.Integer()))
    op.add_column("leagues", sa.Column("organiser_id", sa.Integer()))
    op.add_column("leagues", sa.Column("ranking_version", sa.Integer(), nullable=False, server_default="1"))
    op.execute("UPDATE leagues SET ranking_version = 2 WHERE stage IN ('signing up', 'running')")
    op.add_column("entrants", sa.Column("avoids", sa.JSON(), nullable=False, server_default="[]"))
    op.execute(
        "UPDATE entrants SET avoids = (SELECT json_group_array(other.number) FROM rebuffs "
        "JOIN entrants AS other ON other.user_id = rebuffs.other_id AND other.league_id = entrants.league_id "
        "WHERE rebuffs.user_id = entrants.user_id AND kind = 'block') "
        "WHERE league_id IN (SELECT id FROM leagues WHERE stage = 'running')"
    )
    op.add_column("entrants", sa.Column("inherited", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("entrants", sa.Column("shut_out", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("pairings", sa.Column("hold", sa.String()))
    op.add_column("pairings", sa.Column("held_at", sa.Float()))
    op.create_index(
        "ix_pairings_held_at", "pairings", ["held_at"], sqlite_where=sa.text("held_at IS NOT NULL")
    )
    op.drop_column("pairings", "warned")
    op.drop_column("matches", "held_for")
    unfinished = sa.text("ended_at IS NULL")
    op.create_index(
        "ix_pairings_unfinished", "pairings", ["league_id", "round", "place"], sqlite_where=unfinished
    )
    op.execute("DELETE FROM outbox WHERE json_extract(letter, '$.type') = 'DeadlineNear'")
    op.execute("UPDATE leagues SET due_at = 0 WHERE stage = 'running'")


def _tell_leagues_of_the_new_rule() -> None:
    """Each player is pinged once, fifty to a message; and the league's own post is worded afresh."""
    db = op.get_bind()
    leagues = "SELECT id, guild_id, channel_id FROM leagues WHERE stage IN ('signing up', 'running')"
    players = "SELECT user_id FROM entrants WHERE league_id = ? AND membership = 'in' AND user_id IS NOT NULL"
    for league, guild, channel in db.exec_driver_sql(leagues).all():
        people = db.exec_driver_sql(players, (league,)).scalars().all()
        news = {"type": "LeagueNews", "league": league, "news": "new rule"}
        letters = [("league", news, people[at : at + 50]) for at in range(0, len(people), 50)]
        for lane, letter, pings in [
            *letters,
            ("standings", {"type": "StandingsChanged", "league": league}, []),
        ]:
            db.exec_driver_sql(
                "INSERT INTO outbox (lane, destination, address, guild_id, letter, pings, "
                "created_at, not_before, attempts, plain) VALUES (?, 'channel', ?, ?, ?, ?, 0, 0, 0, 0)",
                (f"{lane} {league} {channel}", channel, guild, json.dumps(letter), json.dumps(pings)),
            )


def _following() -> None:
    op.add_column("matches", sa.Column("trend", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("leagues", sa.Column("digest_from", sa.Float()))


def _clocks() -> None:
    op.add_column("seats", sa.Column("barrier", sa.String()))
    op.add_column("seats", sa.Column("barrier_since", sa.Float()))
    op.add_column("seats", sa.Column("quiet_changed_at", sa.Float()))
    # Every running clock is looked at once, so that one whose holder is away is woken when they are back.
    op.execute("UPDATE seats SET due_at = since WHERE since IS NOT NULL AND user_id IS NOT NULL")


def _reviews() -> None:
    op.add_column("matches", sa.Column("is_try", sa.Boolean(), nullable=False, server_default="0"))
    op.create_table(
        "reviews",
        sa.Column("match_id", sa.Integer(), sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )


def _second_thoughts() -> None:
    op.add_column("seats", sa.Column("second_thoughts", sa.Integer(), nullable=False, server_default="0"))


def _forget_quiet_hours() -> None:
    """Those of people who had erased their data, or left the seat."""
    op.execute("UPDATE seats SET quiet = '' WHERE user_id IS NULL")
