"""A game that is only added to the registries can be played through the bot."""

from tests.example_game.hosting import registered
from tests.thumb import play_by_panel
from tests.world import labels


async def test_the_example_game_is_learnt_and_played_to_its_end(world, monkeypatch):
    # It is registered in this process alone.
    monkeypatch.setattr(world.app.processes, "run", world.app.in_background)
    with registered():
        begun = await world.press(world.alice, await world.ask(world.alice, "help"), "Learn Orchard")
        assert "Orchard #1" in begun.content
        await play_by_panel(world, 1)
        assert "Rematch" in labels(await world.last_post())
        assert "How to play" in (await world.press(world.bob, (await world.posts())[0], "Rules")).content


async def test_help_and_rules_have_room_for_six_games(world):
    with registered(copies=3):
        for command in ("help", "rules"):
            assert len(labels(await world.ask(world.alice, command))) == 6
