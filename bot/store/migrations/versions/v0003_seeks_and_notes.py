"""Seeks and their adverts, notes and team threads, and watching only the highlights."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_NEW_COLUMNS: list[tuple[str, str, Any, str | None]] = [
    ("matches", "has_notes", sa.Boolean, "0"),
    ("matches", "team_threads", sa.JSON, "{}"),
    ("watches", "highlights", sa.Boolean, "0"),
    ("guilds", "ping_role_id", sa.Integer, None),
    ("guilds", "ping_hours", sa.Integer, "6"),
    ("guilds", "pinged_at", sa.Float, None),
]


def upgrade() -> None:
    for table, name, kind, default in _NEW_COLUMNS:
        op.add_column(table, sa.Column(name, kind(), nullable=default is None, server_default=default))
    op.create_table(
        "seeks",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("guild_id", sa.Integer(), nullable=False, index=True),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("channel_id", sa.Integer(), nullable=False),
        sa.Column("parent_id", sa.Integer()),
        sa.Column("in_place", sa.Boolean(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.Float(), nullable=False, index=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seekers",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("seek_id", sa.Integer(), sa.ForeignKey("seeks.id"), nullable=False, index=True),
        sa.Column("guild_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False, index=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("handle", sa.String(), nullable=False),
        sa.Column("pace", sa.String()),
        sa.Column("side", sa.Integer()),
    )
    op.create_table(
        "adverts",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("guild_id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), sa.ForeignKey("matches.id"), index=True),
        sa.Column("seek_id", sa.Integer(), sa.ForeignKey("seeks.id"), index=True),
        sa.Column("channel_id", sa.Integer(), nullable=False),
        sa.Column("message_id", sa.Integer()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "notes",
        sa.Column("match_id", sa.Integer(), sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("user_id", sa.Integer(), primary_key=True, index=True),
        sa.Column("for_team", sa.Boolean(), primary_key=True),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("written_at", sa.Float(), nullable=False),
    )
