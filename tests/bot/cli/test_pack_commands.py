import pytest
from typer.testing import CliRunner

from bot.cli.pack import app
from engine.registry import all_games


def run(*arguments, **options):
    return CliRunner().invoke(app, arguments, **options)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_a_new_pack_checks_clean_as_a_shell_on_windows_saves_it(game, tmp_path):
    printed = run("new", game.name.upper()).stdout
    (tmp_path / "mine.toml").write_bytes(printed.replace("\n", "\r\n").encode("utf-16"))
    from_file, from_pipe = run("check", str(tmp_path / "mine.toml")), run("check", "-", input=printed)
    assert (from_file.exit_code, from_file.stdout) == (0, from_pipe.stdout)
    assert "#" in printed and f"is a sound {game.name} pack" in from_file.stdout


def test_a_check_prints_the_rules_text_that_the_pack_makes():
    ability = '[{ effects = [{ do = "damage", to = "enemy", amount = 7 }] }]'
    pack = f'game = "whisperer"\nname = "Hot"\n[[card]]\nname = "Spark"\nabilities = {ability}'
    assert "Deal 7 to any enemy." in run("check", "-", input=pack).stdout


def test_a_wrong_pack_fails_with_every_problem():
    result = run(
        "check", "-", input='game = "soul-gems"\nname = "Odd"\n[numbers]\nincom = 3\nking_health = 0'
    )
    assert result.exit_code == 1
    assert all(part in result.output for part in ("2 problems", "Line 4", "Did you mean income?", "Line 5"))


def test_what_cannot_be_done_fails_with_the_reason(tmp_path):
    (tmp_path / "large").write_bytes(b"#\n" * 10**6)
    for arguments, reason in (
        (("new", "chess"), "There is no game 'chess'"),
        (("check", str(tmp_path / "large")), "at most 100 KB"),
        (("check", str(tmp_path / "none")), "No such file"),
        (("check", str(tmp_path)), "Is a directory"),
    ):
        result = run(*arguments)
        assert result.exit_code == 1 and reason in result.output
