"""Reaching a position through the service, for tests in which the taps are not the point."""

from openskill.models import PlackettLuce
from simcord.backend import serializers

from benchmarks.offline import play_on
from bot.service.lifecycle import seating, starting
from bot.values import Pace, Person, Terms, Venue
from engine.core.game import Level
from engine.registry import find_game
from tests.matches.test_cataclysm import play_until_asked

MESSAGES = "/channels/*/messages"
NEWCOMER = 25, 25 / 3


def person(actor):
    return Person(actor.id, actor.name)


async def write(world, operation, *arguments):
    """Run it, and let its posts go."""
    result = await world.app.write(operation, *arguments)
    await world.app.outbox.drain()
    await world.env.settle()
    return result


async def seat(world, *holders, game="soul-gems", pace="12h", turn=0, where=None, friendly=False):
    """Start a match, by default of Alice and Bob, and play harmlessly to a turn. Gives its number."""
    holders = [
        each if isinstance(each, Level) else person(each) for each in holders or (world.alice, world.bob)
    ]
    venue = Venue(world.guild.id, (where or world.channel).id)

    def start(tx):
        stored = starting.start_match(tx, Terms(find_game(game), venue, None, Pace(pace), friendly), holders)
        play_on(tx, stored, turn, None)
        for each in stored.seats:
            each.turned_up = bool(turn)
        return stored.id

    return await write(world, start)


async def duel(world, turn=1, **terms):
    """Who is to play, and who waits. Turn 3 is in the second round."""
    actor, _ = await world.awaited(await seat(world, turn=turn, **terms))
    return actor, world.other(actor)


async def four(world, **terms):
    """Alice, Bob and Carol as Heroes, against Dave."""
    return await seat(world, world.alice, world.bob, world.carol, world.dave, game="cataclysm", **terms)


async def open_reaction(world, pace):
    """A match of four, in which somebody is asked to react. Gives the seat that is interrupted."""
    await four(world, pace=pace)
    return await write(world, play_until_asked)


async def beat(world, winner, loser):
    """A rated match that the loser resigns. Gives its number."""
    match_id = await seat(world, winner, loser, turn=3)
    await write(world, seating.resign, match_id, person(loser))
    return match_id


async def turn_of(world, match_id=1):
    return (await world.stored(match_id)).row.turn


async def said(world, match_id=1):
    """All that has been posted at the table."""
    return "\n".join(post.content for post in await world.posts(match_id))


def ratings(world):
    """Wins, draws and losses, by name."""
    return {
        name: tuple(record) for name, *record in world.sql("SELECT name, wins, draws, losses FROM ratings")
    }


def openskill(*teams, ranks=(0, 1)):
    """Each team's skills after a match, from the library itself. The first team wins, unless told."""
    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill) for skill in team] for team in teams], ranks=list(ranks))
    return [[(each.mu, each.sigma) for each in team] for team in rated]


def shown(skill):
    return round(1000 + 40 * (skill[0] - 3 * skill[1]))


async def remove_bot(world):
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()


async def invite_bot(world):
    backend = world.env.backend
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.get_guild(world.guild.id)))
    await world.env.settle()
    await world.env.advance_time(3)  # discord.py waits for a server's members before it tells of it.
