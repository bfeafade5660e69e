"""Settings, from the environment or a .env file."""

import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from stat import S_ISDIR
from typing import Any, Literal

from dotenv import find_dotenv
from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.errors import SetupProblem
from engine.core.decoding import decode_text

MAX_DOTENV_BYTES = 64 * 1024
DATABASE_NAME = "longtable.db"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr = SecretStr("")
    database_path: Path = Path(DATABASE_NAME)
    dev_guild_id: int | None = Field(None, gt=0, lt=2**63)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[Any, ...]:
        return init_settings, env_settings, _read_dotenv

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> str:
        return _bare(value).upper()

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> str:
        token = _bare(value).removeprefix("Bot ")
        if not re.fullmatch(r"[\w.\-]*", token, re.ASCII):
            raise ValueError("it holds a space or another character that no token has")
        return token

    @field_validator("dev_guild_id", mode="before")
    @classmethod
    def _bare_id(cls, value: object) -> str | None:
        return None if value is None else _bare(value) or None

    @field_validator("database_path", mode="before")
    @classmethod
    def _database_file(cls, value: object) -> Path:
        return file_path(_bare(value), DATABASE_NAME)


def file_path(typed: str, usual_name: str) -> Path:
    """The absolute path of a file that a host named, or of `usual_name` in a folder that they named.

    Raises ValueError with the cause.
    """
    if typed == ":memory:" or "://" in typed:
        raise ValueError(f"give the path of a file, such as {usual_name}")
    try:
        path = Path(typed if os.path.lexists(typed) else os.path.expandvars(typed)).expanduser().absolute()
    except RuntimeError:
        raise ValueError(f"there is no home folder for {Path(typed).parts[0]}") from None
    try:
        is_folder = S_ISDIR(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        is_folder = typed.endswith(("/", os.sep))
    except OSError as error:
        raise ValueError(f"it cannot be opened ({error.strerror})") from None
    return path / usual_name if is_folder else path


def load_settings(overrides: Mapping[str, object] | None = None) -> Settings:
    given: dict[str, Any] = {key.lower(): value for key, value in (overrides or {}).items()}
    for key in given.keys() - Settings.model_fields.keys():
        raise SetupProblem(f"There is no setting {key.upper()}.")
    try:
        return Settings(**{key: value for key, value in given.items() if value not in (None, "")})
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise SetupProblem(f"The setting {str(first['loc'][0]).upper()} is wrong: {cause}.") from None


def _bare(value: object) -> str:
    """Docker's --env-file and Windows' `set` pass on the quotes and spaces that a shell would remove."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", str(value).strip())


def _read_dotenv() -> dict[str, str]:
    """The nearest .env, however Windows saved it: with CRLF, a BOM, in UTF-16 or in its ANSI code page."""
    path = find_dotenv(usecwd=True)
    if not path:
        return {}
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_DOTENV_BYTES + 1)
    except OSError as error:
        raise SetupProblem(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_DOTENV_BYTES:
        raise SetupProblem(f"{path} is larger than {MAX_DOTENV_BYTES // 1024} KB.")
    try:
        text = decode_text(data)
    except ValueError as error:
        raise SetupProblem(f"{path} cannot be read: {error}.") from error
    values = {}
    for binding in parse_stream(StringIO(_with_literal_backslashes(text), newline=None)):
        if binding.error:
            raise SetupProblem(f"Line {binding.original.line} of {path} is not of the form NAME=value.")
        if binding.key and binding.value and binding.value.strip():
            values[binding.key.lower()] = binding.value.strip()
    return values


def _with_literal_backslashes(text: str) -> str:
    # In "C:\bots\table.db", dotenv would read \b and \t as escapes.
    return re.sub(r'"[^"\r\n]*"', lambda quoted: quoted[0].replace("\\", "\\\\"), text)
