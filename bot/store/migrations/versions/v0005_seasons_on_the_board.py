"""Seasons that are decided on the board, and clocks that run only for those who can see them."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _clocks()


def _clocks() -> None:
    op.add_column("seats", sa.Column("barrier", sa.String()))
    op.add_column("seats", sa.Column("barrier_since", sa.Float()))
    op.add_column("seats", sa.Column("quiet_changed_at", sa.Float()))
    # Every running clock is looked at once, so that one whose holder is away is woken when they are back.
    op.execute("UPDATE seats SET due_at = since WHERE since IS NOT NULL AND user_id IS NOT NULL")
