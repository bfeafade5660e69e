"""Just enough Soul Gems to make the bot post."""

from tests.wire.people import text
from tests.wire.waiting import until


def is_post(request):
    return request.matches("POST /channels/*/messages")


def turn_pings(person):
    return [message for message in person.pings if message.attachments]


async def start(opener, guest, channel=None):
    """Start a match, without waiting for its first post."""
    lobby = await opener.command("play", channel, game="soul-gems", opponent=guest)
    await guest.press(lobby, "Accept")
    await opener.press(lobby, "Start")


async def begin(opener, guest, channel=None):
    """Play a pair's first match up to its first turn. Gives who is to play, and who waits."""
    await start(opener, guest, channel)
    await until(lambda: turn_pings(opener) and turn_pings(guest), "the first post")
    # Whoever lost the toss is refused, and then pinged.
    for player in (opener, guest):
        await move(player, "colour white")
        await move(player, "king e1")
    (second,) = await until(lambda: [each for each in (opener, guest) if turn_pings(each)[1:]], "a ping")
    first = guest if second is opener else opener
    await move(second, "king e8", then=first)
    return first, second


async def end_turn(player, then=None):
    await move(player, "pass", then)


async def resign(player):
    question = await player.command("match resign", turn_pings(player)[-1].channel_id)
    await player.press(question, "Resign")


async def move(player, action, then=None):
    """Type a move where the player was last pinged. With `then`, wait for that person's turn ping."""
    before = len(turn_pings(then)) if then else 0
    answer = await player.command("move", turn_pings(player)[-1].channel_id, action=action)
    if then:
        await until(lambda: turn_pings(then)[before:], f"a ping after {text(answer)!r}")
