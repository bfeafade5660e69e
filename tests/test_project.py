"""The design's own rules, and docs that keep up with the code."""

import re
import runpy

import pytest

from bot import limits
from engine.core.packs.document import MAX_LINE_LENGTH
from engine.core.packs.reading import MAX_PACK_BYTES
from engine.registry import all_games, read_pack
from tests.support import ROOT


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_service_store_and_panel_name_no_game():
    files = [
        *ROOT.glob("bot/*.py"),
        *(f for part in ("bot/service", "bot/store", "cogs/panel") for f in (ROOT / part).rglob("*.py")),
    ]
    names = "|".join(game.id.replace("-", ".?") for game in all_games())
    assert len(files) > 30
    assert [file.name for file in files if re.search(names, read(file), re.IGNORECASE)] == []


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_a_games_page_is_what_make_docs_writes(game):
    assert read(f"docs/games/{game.id}.md") == runpy.run_path(ROOT / "docs/generate.py")["page"](game)


def test_the_designers_page_has_todays_vocabulary_and_a_first_pack_that_works():
    page = read("docs/packs.md")
    assert page == runpy.run_path(ROOT / "docs/generate.py")["packs_page"]()
    first = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0]
    assert first.count("\n") == 5
    assert list(map(str, read_pack(first.encode()).changes)) == ["Cinder Imp: attack 2 → 3"]
    assert f"at most {MAX_PACK_BYTES // 1024} KB, and a line {MAX_LINE_LENGTH:,} characters" in page


def test_the_public_surface_works_as_its_example_says(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", read("docs/architecture.md"), re.DOTALL)
    exec(example, {})
    assert "resigned" in capsys.readouterr().out


def test_links_in_the_docs_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for target in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', read(page)):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_stated_limits_are_the_real_ones():
    page = read("docs/moderating.md")
    for allowance in (value for value in vars(limits).values() if isinstance(value, limits.Allowance)):
        assert f"| {allowance.things} | {allowance.count} in {allowance.minutes} minutes" in page
    for what, most in (
        ("open lobbies", limits.MAX_LOBBIES),
        ("seeks", limits.MAX_SEEKS),
        ("live matches", limits.MAX_LIVE_MATCHES),
        ("saved decks", limits.MAX_SAVED),
        ("packs", limits.MAX_PACKS),
        ("versions of one pack", limits.MAX_PACK_VERSIONS),
        ("a pack's file", MAX_PACK_BYTES // 1024),
    ):
        assert re.search(rf"\| {what} \| {most}\b", page)


async def test_every_slash_command_is_in_the_docs(world):
    pages = read("docs/playing.md") + read("docs/moderating.md") + read("docs/leagues.md")
    for command in world.server.bot.tree.walk_commands():
        assert f"`/{command.qualified_name}" in pages or f"`{command.name}`" in pages
