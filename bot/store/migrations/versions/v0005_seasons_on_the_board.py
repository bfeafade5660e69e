"""Seasons that are decided on the board, and clocks that run only for those who can see them."""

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


def _clocks() -> None:
    op.add_column("seats", sa.Column("barrier", sa.String()))
    op.add_column("seats", sa.Column("barrier_since", sa.Float()))
    op.add_column("seats", sa.Column("quiet_changed_at", sa.Float()))
    # Every running clock is looked at once, so that one whose holder is away is woken when they are back.
    op.execute("UPDATE seats SET due_at = since WHERE since IS NOT NULL AND user_id IS NOT NULL")


def _second_thoughts() -> None:
    op.add_column("seats", sa.Column("second_thoughts", sa.Integer(), nullable=False, server_default="0"))


def _forget_quiet_hours() -> None:
    """Those of people who had erased their data, or left the seat."""
    op.execute("UPDATE seats SET quiet = '' WHERE user_id IS NULL")
