"""Servers and the people in them, who know only what a Discord client would show them."""

from discord import Permissions
from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.components import walk_components
from simcord.enums import InteractionType
from simcord.interactions import base_payload

from bot.client import INVITE_PERMISSIONS
from tests.wire.waiting import until

_DEFERRALS = (5, 6)


def text(message):
    """All that a message says, be it classic or made of layout components."""
    parts = [part.get("content") for part in walk_components(message.components)]
    return "\n".join(
        filter(None, [message.content, *(each.get("description") for each in message.embeds), *parts])
    )


def button(message, label):
    """The first button whose label starts so, or None."""
    buttons = (part for part in walk_components(message.components) if "custom_id" in part)
    return next((part for part in buttons if part.get("label", "").startswith(label)), None)


class Server:
    """One in which the bot has only the permissions that its invite link asks for, and any that are named."""

    def __init__(self, discord, name, **more_permissions):
        self.discord, self._backend = discord, discord.backend
        self._guild = self._backend.create_guild(name)
        self.id = self._guild.id
        (role,) = self._guild.members[self._backend.bot_user.id].role_ids
        self._backend.edit_role(
            self.id, role, {"permissions": (INVITE_PERMISSIONS | Permissions(**more_permissions)).value}
        )
        self.channel = self.add_channel("games")

    def add_channel(self, name):
        return self._backend.create_channel(self.id, name).id

    def join(self, name, *, moderator=False):
        user = self._backend.make_user(name)
        roles = [self._backend.create_role(self.id, "mods", permissions=1 << 5).id] if moderator else []
        self._backend.add_member(self.id, user.id, roles=roles)
        return Person(self, user)

    def admit(self, person):
        """Someone from another server, as a member of this one."""
        self._backend.add_member(self.id, person.id)
        return Person(self, self._backend.users[person.id])

    @property
    def threads(self):
        return [each for each in self._backend.channels.values() if each.parent_id == self.channel]

    def posts(self, channel=None):
        """The public messages of a channel and its threads, or of the whole server, oldest first."""
        places = [
            place.id
            for place in self._backend.channels.values()
            if place.guild_id == self.id and channel in (None, place.id, place.parent_id)
        ]
        found = (message for place in places for message in self._backend.messages[place].values())
        return sorted(
            (message for message in found if not message.is_ephemeral), key=lambda message: message.id
        )


class Person:
    def __init__(self, server, user):
        self.server, self.id, self.name = server, user.id, user.name
        self._discord, self._backend, self._user = server.discord, server.discord.backend, user

    @property
    def pings(self):
        """The messages that notified them. An edit never does."""
        return self._discord.pings[self.id]

    async def pinged(self, times, saying=""):
        """Wait for their nth ping that says so, and give it."""

        def found():
            return [message for message in self.pings if saying in text(message)][times - 1 :]

        return (await until(found, f"ping {times} for {self.name}"))[0]

    def can_read(self, channel):
        return channel_accessible(self._backend, channel, self.id)

    def command(self, invocation, where=None, /, **options):
        root, *below = invocation.split()
        listed = declared = self._backend.find_command(root, self.server.id)
        for name in below:
            declared = next(option for option in declared["options"] if option["name"] == name)
        types = {option["name"]: option["type"] for option in declared.get("options", ())}
        given, resolved = [], {"users": {}, "members": {}, "channels": {}}
        for name, value in options.items():
            given.append(
                {"name": name, "type": types[name], "value": self._resolve(value, types[name], resolved)}
            )
        for name in below:
            given = [{"name": name, "type": 1, "options": given}]
        data = {"id": listed["id"], "name": root, "type": 1, "options": given, "resolved": resolved}
        if "guild_id" in listed:
            data["guild_id"] = listed["guild_id"]
        return self._interact(InteractionType.APPLICATION_COMMAND, where or self.server.channel, data)

    def press(self, message, label):
        pressed = button(message, label)
        assert pressed and not pressed.get("disabled"), f"No button {label!r} under {text(message)!r}"
        assert message.visible_to(self.id)
        data = {"custom_id": pressed["custom_id"], "component_type": pressed["type"]}
        return self._interact(InteractionType.MESSAGE_COMPONENT, message.channel_id, data, message)

    def _resolve(self, value, option_type, resolved):
        backend = self._backend
        if isinstance(value, Person):
            guild, key = backend.guilds[self.server.id], str(value.id)
            resolved["users"][key] = serializers.user_payload(value._user)
            resolved["members"][key] = serializers.member_payload(
                backend, guild, guild.members[value.id], with_user=False
            )
            return key
        if option_type == 7:
            permissions = {"permissions": str(backend.compute_permissions(self.server.id, self.id, value))}
            resolved["channels"][str(value)] = (
                serializers.channel_payload(backend, backend.channels[value]) | permissions
            )
            return str(value)
        return value

    def _interact(self, kind, channel, data, message=None):
        backend = self._backend
        assert self.can_read(channel), f"{self.name} cannot open that channel."
        record, payload = base_payload(
            backend, type=kind, channel_id=channel, guild_id=self.server.id, user_id=self.id, data=data
        )
        # A busy machine would miss the three seconds by chance, so only a held request is ever late.
        record.initial_response_deadline = None
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(backend, message)
        backend.emit("INTERACTION_CREATE", payload)
        return Interaction(self._discord, record)


class Interaction:
    """Already on its way to the bot. Awaiting it gives the message that answers it."""

    def __init__(self, discord, record):
        self._discord, self._record = discord, record

    async def acknowledged(self):
        await until(lambda: self._record.responded, "an interaction to be acknowledged")

    def __await__(self):
        yield from until(self._is_answered, "an answer").__await__()
        record = self._record
        answer = [record.message_id or record.source_message_id, *record.followup_ids][-1]
        return self._discord.backend.messages[record.channel_id].get(answer)

    def _is_answered(self):
        return any(
            request.status in (200, 204) and (request.body or {}).get("type") not in _DEFERRALS
            for request in self._discord.rest.seen(f"P* /*/{self._record.token}*")
        )
