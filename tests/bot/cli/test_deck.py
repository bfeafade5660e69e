import pytest
from typer.testing import CliRunner

from bot.cli.deck import app
from tests.support import ROOT


def run(*arguments, **options):
    return CliRunner().invoke(app, arguments, **options)


@pytest.mark.parametrize("name", ["fire", "Water", "STORM"])
def test_a_starter_prints_as_a_sorted_list_that_checks_clean(name, tmp_path):
    printed = run("starter", name).stdout
    counts, names = zip(*(line.split(" ", 1) for line in printed.splitlines()), strict=True)
    assert sum(map(int, counts)) == 40 and list(names) == sorted(names, key=str.casefold)
    file = tmp_path / "deck.txt"
    file.write_bytes("\r\n".join(printed.lower().splitlines()[::-1]).encode("utf-16"))
    for result in (run("check", str(file)), run("check", "-", input=printed)):
        assert (result.exit_code, result.stdout) == (0, printed)


def test_a_wrong_list_fails_with_every_problem():
    result = run("check", "-", input="3 Spark\n2 Fierball\n5 Kraken")
    assert result.exit_code == 1
    assert all(part in result.output for part in ("Line 2", "Did you mean Fireball?", "Line 3", "add 30"))


def test_what_cannot_be_read_fails_with_the_reason(tmp_path):
    (tmp_path / "large").write_bytes(b"3 Spark\n" * 9000)
    for arguments, reason in (
        (("check", str(tmp_path / "large")), "over 64 KB"),
        (("check", str(tmp_path / "missing")), "Cannot read"),
        (("check", str(tmp_path)), "Cannot read"),
        (("starter", "fier"), "Did you mean fire?"),
    ):
        result = run(*arguments)
        assert result.exit_code == 1 and reason in result.output


def test_what_was_left_out_is_said_apart_from_the_list():
    printed = run("starter", "fire").stdout
    result = run("check", "-", input=f"{printed}Sideboard\n2 Kraken")
    assert (result.exit_code, result.stdout) == (0, printed)
    assert "Left out 2 cards in the sideboard" in result.stderr


def test_a_packs_starter_checks_clean_only_with_the_pack():
    pack = ("--pack", str(ROOT / "examples/wild-hunt.toml"))
    printed = run("starter", "the hunt", *pack).stdout
    assert "3 Den Mother" in printed and run("check", "-", *pack, input=printed).stdout == printed
    assert "for the pack “Wild Hunt”" in run("check", "-", input=printed).output
