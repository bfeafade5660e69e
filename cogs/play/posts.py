"""A lobby's letters: calling its players, and keeping its message up to date."""

from bot.client import Longtable
from bot.service.dispatch.parcels import Parcel
from bot.service.posts.letters import LobbyCall, LobbyChanged, LobbyNews
from cogs.play.screens import lobby_screen
from cogs.posts.composing import composes, notice
from cogs.posts.courier import delivers, edit_if_possible
from cogs.ui import links, rendering
from cogs.ui.screen import MAIN, Button, Screen

_LOBBY_NEWS = {
    LobbyNews.INVITED: "You are invited to play.",
    LobbyNews.DECLINED: "Your invitation was declined, so a seat is open.",
    LobbyNews.CHANGED: "The lobby has changed, so please accept it again.",
    LobbyNews.READY: "Everyone is ready to start.",
    LobbyNews.EXPIRED: "Your lobby has expired, since it was idle. /play opens another.",
}


@composes(LobbyCall)
def _lobby_call(parcel: Parcel, letter: LobbyCall) -> Screen:
    match_id, text = parcel.match.id, _LOBBY_NEWS[letter.news]
    if letter.news is LobbyNews.EXPIRED:
        return notice(parcel, text)
    if letter.news is LobbyNews.READY:
        return notice(parcel, text, Button("Start", links.Start(match_id), MAIN))
    return notice(parcel, text, Button("See the lobby", links.ShowLobby(match_id), MAIN))


@delivers(LobbyChanged)
async def _redraw_lobby(bot: Longtable, parcel: Parcel, _: LobbyChanged) -> None:
    arguments = rendering.to_edit(lobby_screen(parcel.match), bot.command_ids, private=False)
    await edit_if_possible(bot, parcel.address, parcel.match.lobby_message_id or 0, **arguments)
