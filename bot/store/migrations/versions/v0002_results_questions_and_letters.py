"""Results, past holders, questions and archives; letters as a tagged union; and clocks with a bank."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_NEW_COLUMNS: dict[str, list[tuple[str, Any, str | None]]] = {
    "matches": [
        ("unrated", sa.String, None),
        ("lesson_texts", sa.JSON, "{}"),
        ("parent_id", sa.Integer, None),
        ("private", sa.Boolean, "0"),
        ("trouble_since", sa.Float, None),
        ("announced", sa.Boolean, "1"),
        ("turn_starts", sa.JSON, "[0]"),
        ("posted_waiting", sa.JSON, "[]"),
        ("handovers", sa.Integer, "0"),
        ("ending", sa.String, None),
        ("archive_at", sa.Float, None),
        ("archived", sa.Boolean, "0"),
    ],
    "seats": [
        ("offered_away", sa.Boolean, "0"),
        ("turned_up", sa.Boolean, "0"),
        ("wait_frame", sa.Integer, "0"),
        ("bank", sa.Float, None),
        ("time_used", sa.Float, "0"),
        ("deadline", sa.Float, None),
    ],
    "frames": [("recent_from", sa.Integer, "0")],
    "guilds": [("removed_at", sa.Float, None)],
    "people": [("reminders", sa.String, "early")],
    "ratings": [("opponents", sa.Integer, "0")],
}

_FILL = """
UPDATE matches SET trouble = CASE WHEN homeless THEN 'channel gone' WHEN old_trouble != '' THEN 'refused' END;
UPDATE matches SET parent_id = channel_id WHERE place_id IS NULL OR place_id != channel_id;
UPDATE frames SET recent_from = coalesce(
    (SELECT entries FROM frames AS f WHERE f.match_id = frames.match_id AND f.number = frames.number - 1), 0);
UPDATE matches SET turn_starts = json_array(coalesce(
    (SELECT recent_from FROM frames WHERE match_id = id AND number = matches.frames - 1), 0));
UPDATE matches SET posted_waiting = (SELECT json_group_array(seat) FROM seats WHERE match_id = id AND awaited)
    WHERE stage = 'live';
UPDATE matches SET archive_at = updated_at + 86400, ending = CASE
    WHEN json_valid(snapshot) THEN coalesce(json_extract(snapshot, '$.ended.way'), 'rules') ELSE 'rules' END
    WHERE stage = 'over';
UPDATE matches SET unrated = CASE ending WHEN 'aborted' THEN 'called off' ELSE 'too soon' END
    WHERE stage = 'over' AND NOT rated AND NOT friendly
    AND (ending = 'aborted' OR turn <= (SELECT count(*) FROM seats WHERE match_id = id))
    AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = id AND computer IS NOT NULL);
UPDATE seats SET deadline = since + budget WHERE awaited;
UPDATE seats SET turned_up = user_id IS NOT NULL
    AND (strikes = 0 OR (SELECT turn FROM matches WHERE id = match_id) > 4) WHERE stage = 'live';

INSERT INTO results
    (match_id, seat, guild_id, game, side, user_id, name, computer, score, rated, stayed, finished, ended_at)
    SELECT id, seat, guild_id, game,
        CASE WHEN (SELECT count(*) FROM seats WHERE match_id = id) = 2 THEN ''
            WHEN seat = 3 THEN 'Villain' ELSE 'Heroes' END,
        user_id, name, computer,
        CASE WHEN ending = 'aborted' THEN 'void' WHEN winners = '[]' THEN 'draw'
            WHEN instr(winners, seat) THEN 'win' ELSE 'loss' END,
        rated, 1, ending != 'forfeit' OR instr(winners, seat) > 0, updated_at
    FROM matches JOIN seats ON match_id = id WHERE matches.stage = 'over' ORDER BY updated_at, id, seat;
UPDATE ratings SET opponents = (
    SELECT count(DISTINCT theirs.user_id) FROM results AS mine JOIN results AS theirs USING (match_id)
    WHERE mine.user_id = ratings.user_id AND mine.guild_id = ratings.guild_id AND mine.game = ratings.game
    AND mine.side = ratings.side AND mine.rated AND theirs.user_id != mine.user_id
    AND (theirs.side != mine.side OR mine.side = ''));

INSERT INTO questions (topic, match_id, seat, detail, unnumbered)
    SELECT 'draw', id, (SELECT min(seat) FROM seats WHERE match_id = id AND wants_draw), '', 1
    FROM matches WHERE stage = 'live' AND draw_round IS NOT NULL;
INSERT INTO questions (topic, match_id, seat, asker_id, asked_id, detail, unnumbered, expires_at)
    SELECT 'seat', match_id, seat, offered_by, offered_to,
        CASE WHEN stand_in THEN 'vacancy' WHEN offered_by = user_id THEN 'holder' ELSE 'absence' END, 1,
        (SELECT CAST(value AS REAL) FROM facts WHERE key = 'last alive') + 3 * 86400
    FROM seats WHERE stage = 'live' AND offered_to IS NOT NULL;
INSERT INTO questions (topic, match_id, seat, detail, unnumbered)
    SELECT 'vacancy', match_id, seat, '', 1 FROM seats WHERE stage = 'live' AND stand_in
"""

# A player whose ping was rejected for good had no letter left, and so no clock.
_PING_THE_UNTOLD = """
INSERT INTO outbox
    (lane, destination, address, guild_id, match_id, letter, pings, created_at, not_before, attempts, plain)
    SELECT id, 'table', coalesce(place_id, channel_id), guild_id, id,
        json_object('type', 'YourTurn', 'occasion', 'turn'), json_group_array(DISTINCT user_id),
        updated_at, 0, 0, 0
    FROM matches JOIN seats ON match_id = id
    WHERE matches.stage = 'live' AND awaited AND NOT told AND user_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM outbox, json_each(outbox.pings)
        WHERE outbox.match_id = matches.id AND value = seats.user_id)
    GROUP BY id
"""


def upgrade() -> None:
    op.execute("ALTER TABLE matches RENAME COLUMN trouble TO old_trouble")
    op.add_column("matches", sa.Column("trouble", sa.String()))
    for table, columns in _NEW_COLUMNS.items():
        for name, kind, default in columns:
            op.add_column(table, sa.Column(name, kind(), nullable=default is None, server_default=default))
    _create_tables()
    for statement in _FILL.split(";"):
        op.get_bind().exec_driver_sql(statement)
    _rewrite_outbox()
    op.get_bind().exec_driver_sql(_PING_THE_UNTOLD)
    op.drop_index("ix_seats_offered_to")
    for table, name in (
        ("matches", "old_trouble"),
        ("matches", "homeless"),
        ("seats", "offered_to"),
        ("seats", "offered_by"),
    ):
        op.execute(f"ALTER TABLE {table} DROP COLUMN {name}")
    for table, name in (("matches", "archive_at"), ("guilds", "removed_at"), ("questions", "expires_at")):
        op.create_index(f"ix_{table}_{name}", table, [name], sqlite_where=sa.text(f"{name} IS NOT NULL"))


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind(), nullable=False)


def _match(*, nullable: bool = False, **options: Any) -> sa.Column[Any]:
    return sa.Column("match_id", sa.Integer(), sa.ForeignKey("matches.id"), nullable=nullable, **options)


def _create_tables() -> None:
    op.create_table("archives", _match(primary_key=True), _required("data", sa.LargeBinary))
    op.create_table(
        "tenures",
        sa.Column("id", sa.Integer(), primary_key=True),
        _match(index=True),
        _required("seat", sa.Integer),
        _required("until", sa.Integer),
        sa.Column("user_id", sa.Integer(), index=True),
        _required("name", sa.String),
        _required("handle", sa.String),
        sa.Column("computer", sa.String()),
    )
    op.create_table(
        "questions",
        sa.Column("id", sa.Integer(), primary_key=True),
        _required("topic", sa.String),
        _match(nullable=True, index=True),
        sa.Column("seat", sa.Integer()),
        sa.Column("asker_id", sa.Integer()),
        sa.Column("asked_id", sa.Integer(), index=True),
        _required("detail", sa.String),
        sa.Column("expires_at", sa.Float()),
        sa.Column("channel_id", sa.Integer()),
        sa.Column("message_id", sa.Integer()),
        _required("unnumbered", sa.Boolean),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "results",
        sa.Column("id", sa.Integer(), primary_key=True),
        _match(index=True),
        *(_required(name, sa.Integer) for name in ("seat", "guild_id")),
        *(_required(name, sa.String) for name in ("game", "side", "name", "score")),
        sa.Column("user_id", sa.Integer()),
        sa.Column("computer", sa.String()),
        *(_required(name, sa.Boolean) for name in ("rated", "stayed", "finished")),
        _required("ended_at", sa.Float),
        *(sa.Column(name, sa.Float()) for name in ("mu", "sigma")),
        sa.Column("rating", sa.Integer()),
    )
    op.create_index("ix_results_user", "results", ["user_id", "guild_id", "game"])
    op.create_index("ix_results_ladder", "results", ["guild_id", "game"])


def _rewrite_outbox() -> None:
    db = op.get_bind()
    rows = db.exec_driver_sql(
        "SELECT outbox.*, guild_id, coalesce(place_id, channel_id) AS place, lobby_channel_id, frames "
        "FROM outbox JOIN matches ON matches.id = match_id ORDER BY outbox.id"
    ).all()
    last_id = db.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = 'outbox'").scalar()
    op.drop_table("outbox")
    outbox = op.create_table(
        "outbox",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("lane", sa.String(), nullable=False, index=True),
        _required("destination", sa.String),
        *(_required(name, sa.Integer) for name in ("address", "attempts")),
        sa.Column("guild_id", sa.Integer(), nullable=False, index=True),
        _match(nullable=True, index=True),
        *(_required(name, sa.JSON) for name in ("letter", "pings")),
        *(_required(name, sa.Float) for name in ("created_at", "not_before")),
        _required("plain", sa.Boolean),
        sqlite_autoincrement=True,
    )
    # Ids are part of nonces, so they carry on from where they were.
    db.exec_driver_sql("INSERT INTO sqlite_sequence VALUES ('outbox', ?)", (last_id or 0,))
    for row in rows:
        old = json.loads(row.letter)
        to = old.get("to", "table")
        kept = {
            name: getattr(row, name)
            for name in ("id", "lane", "guild_id", "match_id", "created_at", "not_before")
        }
        db.execute(
            outbox.insert().values(
                **kept,
                attempts=row.attempts,
                plain=bool(row.plain),
                destination="channel" if to == "lobby" else to,
                address={"table": row.place, "lobby": row.lobby_channel_id}.get(to) or old["address"],
                letter=_letter(row.match_id, old),
                pings=old.get("pings", []),
            )
        )


def _letter(match_id: int, old: dict[str, Any]) -> dict[str, Any]:
    buttons, text, seat = old.get("buttons", ""), old.get("text", ""), old.get("seat", 0)
    if old.get("frame") is not None:
        return {"type": "Board", "frame": old["frame"], "first_entry": old.get("first_entry", 0)}
    if old.get("to") == "feed":
        return {"type": "Started" if text == "has begun." else "Finished"}
    if old.get("while_awaited"):
        return {"type": "YourTurn", "occasion": "reminder" if "reminder" in text else "turn"}
    if buttons in ("lobby", "terms"):
        return {
            "type": "LobbyCall",
            "news": "ready" if buttons == "lobby" else "declined" if "declined" in text else "changed",
        }
    if buttons in ("", "play"):
        return {"type": "Verbatim", "text": text}
    topic, kind = {
        "draw": ("draw", "DrawOffered"),
        "offer": ("seat", "SeatOffered"),
        "vacancy": ("vacancy", "SeatOpen"),
    }[buttons]
    query = (
        "SELECT id, seat, expires_at FROM questions "
        "WHERE match_id = ? AND topic = ? AND (seat = ? OR topic = 'draw')"
    )
    number, seat, until = op.get_bind().exec_driver_sql(query, (match_id, topic, seat)).first() or (
        0,
        seat,
        0,
    )
    return {"type": kind, "question": number, "seat": seat or 0, "until": until or 0}
