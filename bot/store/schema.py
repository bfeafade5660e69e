"""Which version of the tables a file has, and bringing it up to date."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from typing import Literal

from sqlalchemy import Engine

from bot.errors import SetupProblem

MIGRATIONS = Path(str(files("bot.store") / "migrations"))


def revisions() -> list[str]:
    """Newest first. A migration's file is named for its revision."""
    return sorted((path.name[1:5] for path in (MIGRATIONS / "versions").glob("v*.py")), reverse=True)


def address(path: Path, mode: Literal["ro", "rwc"]) -> str:
    return f"{path.absolute().as_uri()}?mode={mode}"


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(address(path, "ro"), uri=True)


def stored_revision(path: Path) -> str | None:
    """The file's revision, None for a new file, or SetupProblem for one that must be left alone."""
    if not path.exists():
        return None
    try:
        with closing(read_only(path)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return None
            if "alembic_version" not in tables:
                raise SetupProblem(f"{path} is another program's database. Set DATABASE_PATH to a new file.")
            revision = str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
    except sqlite3.Error as error:
        raise SetupProblem(f"The database {path} cannot be read: {error}.") from error
    if revision not in revisions():
        raise SetupProblem(f"{path} is from a newer Longtable (schema {revision}). Upgrade; it is untouched.")
    return revision


def upgrade(engine: Engine, revision: str = "head") -> None:
    """Migrate in one transaction, so that a failure leaves the file as it was."""
    # Imported here, as it would otherwise hold 12 MB in a bot that has nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
