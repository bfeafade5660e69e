"""Logging that keeps secrets out."""

import logging

from bot.settings import Settings

# At DEBUG these libraries log whole payloads and rows, which hold hands and seeds.
_TALKATIVE = ("discord", "sqlalchemy", "aiosqlite", "alembic", "PIL", "asyncio", "filelock", "aiohttp")


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._token, "[token]") if self._token else line


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.discord_token.get_secret_value()))
    logging.basicConfig(level=settings.log_level, handlers=[handler], force=True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.getLogger().level))
