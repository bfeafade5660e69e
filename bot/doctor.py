"""The checks of `longtable doctor`. They only read, so they are safe while the bot runs."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import msgspec
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, col, func, select

from bot.errors import Refusal, SetupProblem
from bot.service.matches.entries import read_texts
from bot.service.matches.stored import StoredMatch, load
from bot.service.transaction import Transaction
from bot.settings import load_settings
from bot.store import schema
from bot.store.database import connect
from bot.store.tables import MatchRow, OutboxRow
from bot.values import HOUR, Stage
from engine.core.log import StoredEntry
from engine.core.words import counted
from engine.play.branching import opening
from engine.play.verification import replay
from images.text import Face, font


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    detail: str


def examine() -> Iterator[Finding]:
    yield _fonts()
    try:
        settings = load_settings()
    except SetupProblem as problem:
        yield Finding("FAIL", "settings", str(problem))
        return
    if settings.discord_token.get_secret_value():
        yield Finding("ok", "settings", "valid, with a token (not tried against Discord)")
    else:
        yield Finding("note", "settings", "valid, but `longtable run` needs DISCORD_TOKEN")
    try:
        yield from _database(settings.database_path)
    except SetupProblem as problem:
        yield Finding("FAIL", "database", str(problem))
    except SQLAlchemyError as error:
        yield Finding("FAIL", "database", f"it cannot be read: {getattr(error, 'orig', error)}")


def replay_problem(tx: Transaction, stored: StoredMatch) -> str:
    """Why the match's log does not lead to its snapshot; "" if it does. It quotes nothing secret."""
    try:
        snapshot = stored.match.snapshot()
        log = [msgspec.json.decode(data, type=StoredEntry) for data in read_texts(tx, stored)]
        replayed = replay(opening(stored.edition, stored.row.seed, log[0]), log)
    except (Refusal, msgspec.MsgspecError, IndexError):
        return "it does not load"
    except ValueError:
        return "its log does not replay"
    return "" if replayed.snapshot() == snapshot else "its log leads to another position than the saved one"


def _fonts() -> Finding:
    try:
        return Finding(
            "ok", "fonts", ", ".join(" ".join(map(str, font(face, 24).getname())) for face in get_args(Face))
        )
    except OSError as error:
        return Finding("FAIL", "fonts", f"{error}; install Longtable again")


def _database(path: Path) -> Iterator[Finding]:
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or (
        path.exists() and not os.access(path, os.W_OK)
    ):
        yield Finding("FAIL", "database", f"{path} cannot be written")
    revision, newest = schema.stored_revision(path), schema.revisions()[0]
    if revision is None:
        yield Finding("note", "database", f"there is none at {path} yet; the first run makes it")
        return
    engine = connect(path, writer=False)
    try:
        with Session(engine) as db:
            verdict = db.connection().exec_driver_sql("PRAGMA integrity_check(1)").scalar()
            yield Finding(
                "ok" if verdict == "ok" else "FAIL", "database", f"{path}, integrity check: {verdict}"
            )
            if revision != newest:
                yield Finding(
                    "note", "migrations", f"at {revision}; the next run backs up, then migrates to {newest}"
                )
                return
            yield Finding("ok", "migrations", f"at {revision}, the newest")
            yield _outbox(Transaction(db, time.time()))
            yield from _matches(Transaction(db, time.time()))
    finally:
        engine.dispose()


def _outbox(tx: Transaction) -> Finding:
    waiting = tx.db.exec(select(func.count()).select_from(OutboxRow)).one()
    late = select(OutboxRow.match_id).where(OutboxRow.attempts > 0, OutboxRow.created_at < tx.now - HOUR)
    stuck = sorted({number for number in tx.db.exec(late) if number})
    held = (
        f"; held up for over an hour in {', '.join(f'#{number}' for number in stuck[:20])}" if stuck else ""
    )
    return Finding("note" if stuck else "ok", "outbox", f"{counted(waiting, 'post')} waiting{held}")


def _matches(tx: Transaction) -> Iterator[Finding]:
    live = list(
        tx.db.exec(select(MatchRow.id).where(MatchRow.stage == Stage.LIVE).order_by(col(MatchRow.id)))
    )
    sound = 0
    for match_id in live:
        try:
            stored = load(tx, match_id)
            problem = replay_problem(tx, stored)
        except Exception as error:
            yield Finding("FAIL", f"match #{match_id}", f"it does not load ({type(error).__name__})")
            continue
        sound += not problem
        if stored.row.trouble:
            yield Finding(
                "note", f"match #{match_id}", f"its posts and clocks are held up: {stored.row.trouble}"
            )
        if problem:
            yield Finding("FAIL", f"match #{match_id}", problem)
    yield Finding(
        "ok" if sound == len(live) else "note",
        "matches",
        f"{sound} of {len(live)} live matches load and replay",
    )
