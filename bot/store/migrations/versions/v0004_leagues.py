"""Leagues, with their entrants, pairings and followers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.Integer(), primary_key=True),
        *_required(sa.String, "name stage game format pace"),
        *_required(sa.Integer, "version guild_id channel_id round_days"),
        *_required(sa.Integer, "planned_rounds first_open_round paired_rounds posted_rounds"),
        *_required(sa.Boolean, "in_place private friendly"),
        *_required(sa.JSON, "options points"),
        *(sa.Column(name, sa.Integer()) for name in ("parent_id", "message_id", "most_rounds")),
        *(sa.Column(name, sa.Float()) for name in ("deadline", "due_at", "ended_at")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_leagues_guild_id", "leagues", ["guild_id"])
    op.create_index("ix_leagues_due_at", "leagues", ["due_at"], sqlite_where=sa.text("due_at IS NOT NULL"))
    op.create_table(
        "entrants",
        sa.Column("id", sa.Integer(), primary_key=True),
        _league(index=True),
        sa.Column("user_id", sa.Integer(), index=True),
        *_required(sa.Integer, "guild_id number from_round"),
        *_required(sa.String, "name handle membership pseudonym"),
        *_required(sa.Boolean, "champion"),
    )
    op.create_table(
        "pairings",
        sa.Column("id", sa.Integer(), primary_key=True),
        _league(),
        sa.Column("match_id", sa.Integer(), sa.ForeignKey("matches.id"), index=True),
        *_required(sa.Integer, "guild_id round place"),
        *_required(sa.JSON, "sides results quitters"),
        *_required(sa.Boolean, "unplayed warned"),
        sa.Column("ending", sa.String()),
        sa.Column("ended_at", sa.Float()),
    )
    op.create_index("ix_pairings_place", "pairings", ["league_id", "round", "place"], unique=True)
    op.create_table(
        "followers",
        _league(primary_key=True),
        sa.Column("channel_id", sa.Integer(), primary_key=True),
        *_required(sa.Integer, "guild_id"),
        *_required(sa.Boolean, "approved"),
        sa.Column("message_id", sa.Integer()),
    )
    for table, name in (("matches", "league_id"), ("guilds", "organiser_role_id"), ("questions", "guild_id")):
        op.add_column(table, sa.Column(name, sa.Integer()))
    op.add_column("matches", sa.Column("held_for", sa.Float(), nullable=False, server_default="0"))
    op.add_column("tenures", sa.Column("never_came", sa.Boolean(), nullable=False, server_default="0"))


def _required(kind: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind(), nullable=False) for name in names.split()]


def _league(**options: Any) -> sa.Column[Any]:
    return sa.Column("league_id", sa.Integer(), sa.ForeignKey("leagues.id"), nullable=False, **options)
