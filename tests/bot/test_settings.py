import logging
from pathlib import Path

import pytest

from bot.errors import SetupProblem
from bot.logs import configure_logging
from bot.settings import load_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_dotenv_saved_on_windows_works(encoding):
    lines = [
        "DISCORD_TOKEN = abc.def ",
        "# café",
        "log_level=debug",
        "DEV_GUILD_ID=",
        r'DATABASE_PATH="a\té.db"',
    ]
    Path(".env").write_bytes("\r\n".join(lines).encode(encoding))
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "abc.def"
    assert (settings.log_level, settings.dev_guild_id, settings.database_path.name[-5:]) == (
        "DEBUG",
        None,
        "té.db",
    )


def test_arguments_outrank_the_environment_which_outranks_the_file(monkeypatch):
    Path(".env").write_text("DEV_GUILD_ID=1\nLOG_LEVEL=ERROR\nDISCORD_TOKEN=file")
    monkeypatch.setenv("DEV_GUILD_ID", "2")
    monkeypatch.setenv("LOG_LEVEL", "DEBUG")
    settings = load_settings({"LOG_LEVEL": "WARNING"})
    assert (settings.discord_token.get_secret_value(), settings.dev_guild_id, settings.log_level) == (
        "file",
        2,
        "WARNING",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("LOG_LEVEL=loud", "LOG_LEVEL"),
        ("DEV_GUILD_ID=mine", "DEV_GUILD_ID"),
        ("DISCORD_TOKEN=two secrets", "DISCORD_TOKEN"),
        ("a b c", "Line 1"),
        ("#" * 70_000, "64 KB"),
    ],
    ids=range(5),
)
def test_a_bad_setting_is_named_in_one_line(line, cause):
    Path(".env").write_text(line)
    with pytest.raises(SetupProblem, match=cause) as raised:
        load_settings()
    assert "\n" not in str(raised.value) and "secrets" not in str(raised.value)


async def test_logs_hold_no_token_seed_or_hand_even_at_debug(world, capsys, monkeypatch):
    root = logging.getLogger()
    monkeypatch.setattr(root, "handlers", [])
    monkeypatch.setattr(root, "level", root.level)
    configure_logging(load_settings({"DISCORD_TOKEN": "very.secret", "LOG_LEVEL": "DEBUG"}))
    logging.getLogger("bot").info("Logging in with very.secret")
    await world.reach_turn(2, await world.begin("whisperer"))
    stored, logged = await world.stored(), capsys.readouterr().err
    root.setLevel(logging.WARNING)
    assert "[token]" in logged and "Match 1" in logged
    cards = [text for card in stored.edition.rules.content.cards for text in (card.name, card.id)]
    assert not [secret for secret in ("very.secret", stored.row.seed.hex(), *cards) if secret in logged]
