"""A simulated server with people in it, and the things that they do."""

import re
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from PIL import Image
from simcord import ResponseMessage
from simcord.backend.models import Overwrite

from bot.service.matches.entries import read_entries
from bot.service.matches.stored import load
from bot.simulated import simulated_server
from bot.store.database import Database
from cogs.ui.screen import length


class Clock:
    def __init__(self):
        self.moment = datetime(2026, 3, 2, 12, tzinfo=UTC)

    def __call__(self):
        return self.moment

    def jump(self, **span):
        self.moment += timedelta(**span)

    def stamp(self, **span):
        """How a message writes the moment that is `span` from now."""
        return f"<t:{(self.moment + timedelta(**span)).timestamp():.0f}:"


@cache
def empty_database():
    """Migrated once, since that is a good part of what a short test costs."""
    with TemporaryDirectory() as folder:
        database = Database(Path(folder, "empty.db"))
        database.open()
        database.release()
        return database.path.read_bytes()


def prepare_database(path):
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(empty_database())


@asynccontextmanager
async def open_world(database):
    clock = Clock()
    prepare_database(database)
    async with simulated_server(database, clock) as server:
        yield World(server, clock)


class World:
    def __init__(self, server, clock):
        self.server, self.clock = server, clock
        self.env, self.guild, self.channel = server.env, server.guild, server.channel
        self.alice, self.bob, self.carol, self.dave = map(server.join, ("alice", "bob", "carol", "dave"))

    async def restart(self):
        await self.server.restart()
        await self.env.settle()

    @property
    def app(self):
        return self.server.bot.app

    @cached_property
    def mod(self):
        role = self.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        return self.guild.add_member(self.env.create_user("mod"), roles=[role])

    async def wait(self, **span):
        """Let time pass with the bot up, and its next tick come."""
        self.clock.jump(**span)
        await self.env.advance_time(15)

    async def set_access(self, channel, target, **permissions):
        """Replace what the channel allows a member or role."""
        allow, deny = discord.PermissionOverwrite(**permissions).pair()
        is_member = target.id not in {role.id for role in self.guild.roles.values()}
        self.env.backend.set_overwrite(
            channel.id, Overwrite(target.id, int(is_member), allow.value, deny.value)
        )
        await self.env.settle()

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.app.database.path)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    async def elsewhere(self, actor):
        """The same person in a second server, and a channel of it."""
        guild = self.env.create_guild("Elsewhere")
        found = guild.add_member(actor.user), guild.create_text_channel("other")
        await self.env.settle()
        return found

    async def stored(self, match_id=1):
        return await self.app.read(load, match_id)

    async def entries(self, match_id=1):
        return await self.app.read(lambda tx: read_entries(tx, load(tx, match_id)))

    async def ask(self, actor, command, where=None, **options):
        """Use a slash command, and give its answer."""
        return answer(await actor.slash(where or self.channel, command, **options))

    async def press(self, actor, message, label):
        """Press the first button whose label starts so, and give the answer. It may be under More."""
        if "More" in labels(message) and not any(each.startswith(label) for each in labels(message)):
            message = await self.press(actor, message, "More")
        return answer(await actor.click(message, custom_id=button(message, label)["custom_id"]))

    async def press_again(self, actor, message, label):
        """Press a button as it was in an earlier copy of a message, as a phone that is behind would."""
        return await self.press_id(actor, button(message, label)["custom_id"], message.channel.id)

    async def press_id(self, actor, custom_id, channel_id=None, values=None):
        """Use a control with this id, on a message of the bot's that has nothing else."""
        choices = [{"label": value[:100], "value": value} for value in values or ()]
        part = {"type": 3, "options": choices} if values else {"type": 2, "style": 1, "label": "Old"}
        rows = [{"type": 1, "components": [part | {"custom_id": custom_id}]}]
        backend = self.env.backend
        stored = backend.create_message(
            channel_id or self.channel.id, backend.bot_user.id, "An old message", components=rows
        )
        message = ResponseMessage(self.env, stored)
        used = (
            actor.select(message, values, custom_id=custom_id)
            if values
            else actor.click(message, custom_id=custom_id)
        )
        result = await used
        return result if result.modal else answer(result)

    async def resign(self, actor, match_id=1):
        return await self.press(actor, await self.ask(actor, "match resign", match=str(match_id)), "Resign")

    async def step_out(self, actor, **options):
        return await self.press(
            actor, await self.ask(actor, "match substitute", computer=True, **options), "Give it up"
        )

    async def hand_on(self, actor, to, match_id=1, command="match substitute", **options):
        await self.ask(actor, command, to=to, match=str(match_id), **options)
        return await self.press(to, await self.last_post(match_id), "Take the seat")

    async def choose(self, actor, message, *labels):
        """Pick, in one menu, the choices whose labels start so."""
        for menu in menus(message):
            values = [
                next((o["value"] for o in menu["options"] if o["label"].startswith(label)), None)
                for label in labels
            ]
            if all(values):
                return answer(await self.select(actor, message, values, menu["custom_id"]))
        raise AssertionError(
            f"No menu offers {labels}: {[[o['label'] for o in m['options']] for m in menus(message)]}"
        )

    async def set_options(self, actor, lobby, **wanted):
        """Fill in a lobby's form, leaving the rest of it as it opens."""
        opened = await actor.click(lobby, custom_id=button(lobby, "Options")["custom_id"])
        picks = {f"{key.replace('_', '-')}={value}" for key, value in wanted.items()}
        values = {}
        for field in walk(label["component"] for label in opened.modal["components"]):
            picked = [each["value"] for each in field["options"] if each["value"] in picks]
            ticked = [each["value"] for each in field["options"] if each.get("default")]
            values[field["custom_id"]] = [*picked, *ticked][: field.get("max_values", 1)]
        return answer(await actor.submit_modal(opened, values))

    async def select(self, actor, message, values, custom_id):
        """Use a menu, which a client would not let anyone use again so unless its message were edited."""
        before = len(self.env.http_requests)
        result = await actor.select(message, values, custom_id=custom_id)
        edits = (request for request in self.env.http_requests[before:] if is_edit(request, message))
        assert any(edits), f"The menu {custom_id} is left stuck."
        return result

    async def pick(self, actor, message, label):
        """Choose an option, whether it is a button or in a menu."""
        is_button = any(each.startswith(label) for each in labels(message))
        return await (self.press if is_button else self.choose)(actor, message, label)

    async def begin(self, game="soul-gems", opener=None, guest=None, where=None, **options):
        """Start a match between two people, the computer taking any other seats. Gives its number."""
        opener, guest = opener or self.alice, guest or self.bob
        lobby = await self.ask(opener, "play", where, game=game, opponent=guest, **options)
        await self.press(opener, await self.press(guest, lobby, "Accept"), "Start")
        return int(re.search(r"#(\d+)", lobby.content)[1])

    async def begin_four(self, **options):
        """Alice, Bob and Carol as Heroes, against Dave."""
        lobby = await self.ask(self.alice, "play", game="cataclysm", **options)
        for actor, side in ((self.bob, "Heroes"), (self.carol, "Heroes"), (self.dave, "Villain")):
            lobby = await self.press(actor, lobby, f"Join {side}")
        await self.press(self.alice, lobby, "Start")
        return int(re.search(r"#(\d+)", lobby.content)[1])

    async def place(self, match_id=1):
        """The thread or channel where the match is posted."""
        place_id = (await self.stored(match_id)).row.place_id
        channels = list(self.guild.channels.values())
        return next(c for c in (*channels, *(t for c in channels for t in c.threads)) if c.id == place_id)

    async def posts(self, match_id=1):
        return [m for m in (await self.place(match_id)).history() if not m.flags.ephemeral]

    async def last_post(self, match_id=1):
        return (await self.posts(match_id))[-1]

    async def awaited(self, match_id=1):
        """The first awaited person, and their seat."""
        seat = next(seat for seat in (await self.stored(match_id)).seats if seat.awaited and seat.user_id)
        return self.member(seat.user_id), seat.seat

    def member(self, user_id):
        return next(a for a in vars(self).values() if getattr(a, "mention", None) == f"<@{user_id}>")

    def other(self, actor):
        return self.bob if actor is self.alice else self.alice

    async def pass_turn(self, match_id=1):
        """The awaited person plays harmlessly to the end of their wait or turn. Gives who it was."""
        actor, seat = await self.awaited(match_id)
        turn = (await self.stored(match_id)).row.turn
        while seat in (match := (await self.stored(match_id)).match).waiting_on and match.turn == turn:
            await self.ask(actor, "move", action=match.default_action(seat), match=str(match_id))
            assert (await self.stored(match_id)).match.snapshot() != match.snapshot()
        return actor

    async def begin_turn(self, **options):
        """A match of Soul Gems at the start of its first turn. Gives who is to play, and who waits."""
        await self.reach_turn(1, match_id := await self.begin(**options))
        actor, _ = await self.awaited(match_id)
        return actor, self.other(actor)

    async def reach_turn(self, turn, match_id=1):
        while (await self.stored(match_id)).row.turn < turn:
            await self.pass_turn(match_id)

    def sent(self):
        """The JSON of every message that the bot has tried to send or edit, with its path."""
        return [
            (r.path, r.json.get("data") or r.json) for r in self.env.http_requests if isinstance(r.json, dict)
        ]

    def pings(self, actor):
        """The texts of the messages that could notify this person. An edit notifies nobody."""
        return [
            body["content"]
            for request in self.env.http_requests
            if is_new_message(request) and (body := request.json.get("data") or request.json)
            if actor.id in map(int, (body.get("allowed_mentions") or {}).get("users", ()))
            and actor.mention in body["content"]
        ]

    def check_limits(self):
        """What SimCord does not enforce."""
        for path, body in self.sent():
            if path.endswith("/threads"):
                assert len(body["name"]) <= 100
            if body.get("content"):
                assert len(body["content"].encode("utf-16-le")) <= 4000
                assert not body["allowed_mentions"]["parse"]
            assert all(len(file.get("description") or "") <= 1024 for file in body.get("attachments") or ())
            parts = list(walk(body.get("components") or ()))
            assert sum(length(part.get("content") or "") for part in parts) <= 4000
            is_form = "custom_id" in body  # It can mention nobody.
            assert (
                is_form
                or not any(part.get("content") for part in parts)
                or not body["allowed_mentions"]["parse"]
            )
            assert len(str(body.get("nonce", ""))) <= 25


def is_new_message(request):
    if request.method != "POST" or not isinstance(request.json, dict):
        return False
    return (
        request.json["type"] == 4
        if request.path.endswith("/callback")
        else "allowed_mentions" in request.json
    )


def is_edit(request, message):
    if request.path.endswith("/callback"):
        return request.json["type"] == 7
    return request.method == "PATCH" and request.path.endswith(("@original", str(message.id)))


class Shown(ResponseMessage):
    """An answer as its reader sees it: `content` is all of its text, with commands as they are displayed."""

    @property
    def content(self):
        return full_text(super())


def answer(result):
    assert result.acknowledged
    message = result.followups[-1] if result.followups else result.response
    assert message is not None
    return Shown(message._env, message._message)


def walk(components):
    for component in components:
        part = component if isinstance(component, dict) else component.to_dict()
        yield part
        yield from walk([*part.get("components", ()), *filter(None, [part.get("accessory")])])


def controls(message):
    return [part for part in walk(message.components) if "custom_id" in part]


def menus(message):
    return [control for control in controls(message) if "options" in control]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def button(message, label):
    found = [control for control in controls(message) if control.get("label", "").startswith(label)]
    assert found, f"No button {label!r} among {labels(message)} under {message.content!r}"
    return found[0]


def full_text(message):
    texts = [part["content"] for part in walk(message.components) if "content" in part]
    text = (
        message.content if isinstance(message, Shown) else "\n".join(filter(None, [message.content, *texts]))
    )
    return re.sub(r"<(/[a-z ]+):\d+>", r"\1", text)


async def picture(message, number=0):
    """An attachment, decoded, once it is known to have alt text."""
    attachment = message.attachments[number]
    assert attachment.description
    image = Image.open(BytesIO(await attachment.read()))
    image.load()
    return image
