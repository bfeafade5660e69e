"""Players and bystanders press anything and type anything, while Discord fails and the bot restarts."""

import os
from random import Random

import discord
import pytest
from simcord.backend.access import can_access_channel

from bot.service.lifecycle import seating
from bot.service.matches.info import info
from cogs.ui import wording
from cogs.ui.controls import read_control
from engine.core.wording import lines
from tests.matches.referee import Referee
from tests.mishaps.tables import four, invite_bot, person, remove_bot, seat, write
from tests.world import answer, controls, full_text

STEPS = int(os.environ.get("MONKEY_STEPS", "160"))
SEEDS = range(int(os.environ.get("MONKEY_FIRST_SEED", "0")), int(os.environ.get("MONKEY_SEEDS", "1")))

JUNK = [
    "0",
    "1",
    "2",
    "3",
    "#3",
    "-1",
    "9" * 30,
    "²",
    "a:b:c",
    "@everyone",
    "**",
    "é" * 99,
    "🎲" * 90,
    "x" * 3000,
    "\u202e",
    "'; --",
    "end",
    "deck",
    "orders parry",
    "summon q",
    "22-7",
    "fire",
]
FAULTS = [(429, 0), (503, 0), (403, 50013), (404, 10003), (403, 160005), (400, 200000)]
AWAITED = (
    "SELECT id, user_id FROM seats JOIN matches ON id = match_id WHERE awaited AND user_id AND NOT paused"
)
ENDINGS = ("resign", "erase", "admin-abort", "admin-decide")
ANSWERED = ("matches", "seats", "questions", "results", "ratings", "saved", "rebuffs")


class Monkey:
    def __init__(self, world, seed):
        self.world, self.rng = world, Random(seed)
        self.people = [world.alice, world.bob, world.carol, world.dave, world.mod]
        self.answers = []
        self.sat, self.asked = set(), {}
        self.referee, self.actor = Referee(world), None

    async def step(self):
        moves = {
            self.play: 36,
            self.press: 18,
            self.type: 16,
            self.bargain: 10,
            self.press_settled: 2,
            self.fail: 3,
            self.wait: 8,
            self.cut_off: 3,
            self.world.restart: 1,
        }
        self.actor = None
        await self.rng.choices(list(moves), list(moves.values()))[0]()
        await self.referee.check(self.actor)
        self.sat |= set(self.world.sql("SELECT match_id, seat, user_id FROM seats"))

    async def play(self):
        """Someone who is awaited goes on with their panel, which keeps the matches moving."""
        actor, message = self.answers[-1][:2] if self.answers else (None, None)
        if message and any(control["custom_id"].startswith("panel:") for control in controls(message)):
            await self.use(actor, message)
        elif waits := self.world.sql(AWAITED):
            match_id, user_id = self.rng.choice(waits)
            actor = self.world.member(user_id)
            await self.note(
                actor, await actor.slash(self.world.channel, "move", action=" ", match=str(match_id))
            )

    async def press(self):
        actor = self.rng.choice(self.people)
        channel = self.somewhere(actor)
        if messages := [message for message in channel.history(viewer=actor) if message.components]:
            await self.use(actor, self.rng.choice(messages))

    async def bargain(self):
        """A player makes an offer or tries to get out, once or twice, and perhaps someone answers."""
        world, choose = self.world, self.rng.choice
        stage = "over" if self.rng.random() < 0.1 else "live"
        seated = world.sql("SELECT match_id, user_id FROM seats WHERE user_id AND stage = ?", stage)
        if not seated:
            return
        match_id, user_id = choose(seated)
        player, seat_number = world.member(user_id), choose([1, 2])
        deals = [
            *[(player, "match substitute", {"to": None})] * 3,
            *[(player, "match draw", {})] * 2,
            (player, "match substitute", {"computer": True}),
            (player, "match extend", {"hours": 1}),
            (world.mod, "admin substitute", {"seat": seat_number, "to": None}),
        ]
        actor, command, options = choose(deals) if stage == "live" else (world.mod, "admin correct", {})
        for other in self.rng.sample(self.people, choose([1, 2])):
            named = {"to": other} if "to" in options else {}
            await self.note(
                actor, await actor.slash(world.channel, command, match=str(match_id), **options | named)
            )
            await self.referee.check(actor)
            posts = [post for thread in world.channel.threads for post in thread.history()[-1:]]
            offers = [post for post in posts if self.note_questions(post)]
        await self.press_settled(superseded=True)
        if offers and self.rng.random() < 0.7:
            await self.use(other, choose(offers))
        elif self.rng.random() < 0.5:
            await self.use(*self.answers[-1][:2])

    def note_questions(self, message):
        ids = [control["custom_id"] for control in controls(message)]
        found = {each: number for each in ids if (number := getattr(read_control(each), "question", 0))}
        self.asked |= found
        return found

    async def press_settled(self, superseded=False):
        """A settled question's button changes nothing, whoever presses it, even while a like one is open."""
        world = self.world
        still_open = {number for (number,) in world.sql("SELECT id FROM questions")}
        alike = {each.rpartition(":")[0] for each, number in self.asked.items() if number in still_open}
        settled = [each for each, number in self.asked.items() if number not in still_open]
        if settled := [each for each in settled if each.rpartition(":")[0] in alike or not superseded]:
            before, control = (
                [world.sql(f"SELECT * FROM {table}") for table in ANSWERED],
                self.rng.choice(settled),
            )
            for actor in self.people:
                await world.press_id(actor, control)
            assert [world.sql(f"SELECT * FROM {table}") for table in ANSWERED] == before, control

    def somewhere(self, actor):
        """A team's thread is open only to the team."""
        threads = [
            thread
            for thread in self.world.channel.threads
            if can_access_channel(self.world.env, thread.id, actor)
        ]
        return self.rng.choice([self.world.channel, *threads])

    async def use(self, actor, message):
        usable = [control for control in controls(message) if not control.get("disabled")]
        control = self.rng.choice(usable) if usable else None
        if control is None or (control["custom_id"].startswith(ENDINGS) and self.rng.random() < 0.8):
            return
        if "options" in control:
            values = self.rng.sample(
                control["options"], self.rng.randint(1, min(4, control.get("max_values", 1)))
            )
            await self.note(
                actor,
                await actor.select(message, [v["value"] for v in values], custom_id=control["custom_id"]),
            )
        else:
            await self.note(actor, await actor.click(message, custom_id=control["custom_id"]))

    async def type(self):
        commands = [c for c in self.world.server.bot.tree.walk_commands() if hasattr(c, "parameters")]
        command = self.rng.choice(commands)
        actor = self.world.mod if command.qualified_name.startswith("admin") else self.rng.choice(self.people)
        options = {
            p.display_name: self.value(p) for p in command.parameters if p.required or self.rng.random() < 0.4
        }
        channel = self.somewhere(actor)
        for parameter in command.parameters:
            if parameter.autocomplete:
                await actor.autocomplete(
                    channel, command.qualified_name, parameter.display_name, self.rng.choice(JUNK)[:100]
                )
        result = await actor.slash(channel, command.qualified_name, **options)
        if result.modal:
            result = await actor.submit_modal(
                result, {"name": self.rng.choice(JUNK)[:20], "list": self.rng.choice(JUNK)}
            )
        await self.note(actor, result)

    def value(self, parameter):
        kind, choose = discord.AppCommandOptionType, self.rng.choice
        if parameter.choices:
            return choose([choice.value for choice in parameter.choices if choice.value != "hard"])
        if parameter.type is kind.integer:
            return choose([parameter.min_value, parameter.min_value + 1, parameter.max_value])
        if parameter.name == "match" and self.rng.random() < 0.8:
            return choose("1234")
        return choose(
            {
                kind.string: JUNK,
                kind.boolean: [True, False],
                kind.user: self.people,
                kind.role: list(self.world.guild.roles.values()),
                kind.channel: [self.world.channel],
                kind.attachment: [("junk.txt", self.rng.randbytes(200))],
            }[parameter.type]
        )

    async def fail(self):
        status, code = self.rng.choice(FAULTS)
        path = self.rng.choice(["/channels/*/messages", "/channels/*/threads"])
        self.world.env.inject_error("POST", path, status=status, code=code, times=self.rng.randint(1, 3))

    async def wait(self):
        await self.pass_time(self.rng.choice([0.1, 1, 4, 9, 30]))

    async def pass_time(self, hours):
        self.referee.count_playable(hours * 3600)
        await self.world.wait(hours=hours)

    async def cut_off(self):
        """For longer than a turn lasts, nobody can play."""
        world, cause = self.world, self.rng.choice(["down", "disconnected", "removed", "hidden"])
        if cause == "down":
            world.clock.jump(hours=50)
            await world.restart()
        elif cause == "disconnected":
            await world.server.bot.on_shard_disconnect(0)
            await world.wait(hours=50)
            await world.server.bot.on_shard_resumed(0)
            await world.wait(hours=0)
        elif cause == "removed":
            await remove_bot(world)
            await world.wait(hours=50)
            await invite_bot(world)
        else:
            await world.set_access(world.channel, world.guild.me, view_channel=False)
            await world.wait(hours=50)
            await world.set_access(world.channel, world.guild.me)

    async def note(self, actor, result):
        if result.modal:
            return
        message = answer(result)
        assert "went wrong" not in message.content and "did not take" not in message.content
        self.actor = actor
        self.note_questions(message)
        if "Your data is erased" in message.content:
            self.referee.note_erased(actor.id)
        self.answers.append((actor, message, full_text(message), message.ephemeral))

    async def check_secrets(self, match_id):
        world, stored = self.world, await self.world.stored(match_id)
        about = info(stored)
        public = [
            m for c in (world.channel, *world.channel.threads) for m in c.history() if not m.flags.ephemeral
        ]
        assert not any(len(m.attachments) > 1 or "panel:" in str(controls(m)) for m in public)
        shown = [(None, m.content) for m in public] + [
            (a.id, text) for a, _, text, _ in self.answers if wording.title(about) in text
        ]
        events = lines(
            stored.edition.rules, (event for entry in await world.entries(match_id) for event in entry.events)
        )
        readers = {}
        for event in events:
            allowed = readers.setdefault(wording.told(event.text, about), set())
            allowed |= {
                user
                for match, seat, user in self.sat
                if match == match_id and user and seat in (event.seats or ())
            }
        for line in {wording.told(e.text, about) for e in events if e.seats} - {
            wording.told(e.text, about) for e in events if not e.seats
        }:
            assert {reader for reader, text in shown if line in text} <= readers[line], line
        assert stored.match.outcome or not any(stored.row.seed.hex() in text for _, text in shown)

    async def check_it_moves(self, match_id):
        world, stored = self.world, await self.world.stored(match_id)
        if stored.row.paused:
            await world.ask(world.mod, "admin resume", match=str(match_id))
        if not (await world.stored(match_id)).match.outcome:
            await self.referee.check(await world.pass_turn(match_id))

    async def check_it_ends(self):
        """Everyone can leave, and each result is then the right person's."""
        while seated := self.world.sql(
            "SELECT match_id, user_id FROM seats WHERE user_id AND stage = 'live'"
        ):
            match_id, user_id = seated[0]
            await write(self.world, seating.resign, match_id, person(self.world.member(user_id)))
        self.referee.check_results()


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_monkey(world, seed):
    monkey = Monkey(world, seed)
    await seat(world, friendly=True)
    await seat(world, game="whisperer", pace="1d")
    await four(world, pace="2d+6h" if seed % 2 else "1d")
    await seat(world, world.carol, world.dave, pace="2d+6h", turn=3)
    await monkey.referee.check(None)
    await world.hand_on(world.dave, world.bob, 4)
    await monkey.referee.check(world.bob)
    for _ in range(STEPS):
        await monkey.step()
    world.env.backend.faults.clear()
    await monkey.pass_time(13)
    await monkey.referee.check(None)
    for (match_id,) in world.sql("SELECT id FROM matches WHERE stage IN ('live', 'over')"):
        await monkey.check_secrets(match_id)
        await monkey.check_it_moves(match_id)
    await world.wait(hours=2)
    waiting = "SELECT * FROM outbox JOIN matches ON matches.id = match_id WHERE attempts AND stage = 'live'"
    assert world.sql(waiting) == []
    assert world.sql("SELECT sum(entries) FROM matches")[0][0] > STEPS / 20
    assert monkey.referee.timeouts and monkey.asked
    await monkey.check_it_ends()
