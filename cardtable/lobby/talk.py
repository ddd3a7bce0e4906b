"""One player's side of a chat: what they hear, and what they say."""

from collections.abc import Callable

from cardtable.engine.refusal import Refusal
from cardtable.lobby.chat import Said
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.players import Player
from cardtable.lobby.room import Room


class Talk:
    def __init__(self, lobby: Lobby, player: Player, room: Room | None = None) -> None:
        """With no room, it is the lobby's own chat."""
        self._lobby = lobby
        self._room = room
        self.player = player
        self._chat = room.chat if room else lobby.chat
        self._watcher: Callable[[], object] | None = None
        self._read: Said | None = None
        self.longest = lobby.limits.message_length

    @property
    def heard(self) -> list[Said]:
        muted = self._lobby.roster.muted_by(self.player.id)
        return [said for said in self._chat.said if said.player not in muted]

    @property
    def unread(self) -> int:
        heard = self.heard[::-1]
        return next((at for at, said in enumerate(heard) if said is self._read), len(heard))

    def read(self) -> list[Said]:
        """All that is heard, which is then unread no longer."""
        heard = self.heard
        self._read = heard[-1] if heard else None
        return heard

    @property
    def others(self) -> dict[str, str]:
        """The names, by id, of those who have spoken lately or are in the room."""
        here = self._room.terminals.values() if self._room else ()
        names = {said.player: said.name for said in self._chat.said} | {p.id: p.name for p in here}
        return {player: name for player, name in names.items() if player != self.player.id}

    def watch(self, watcher: Callable[[], object] | None) -> None:
        """Call `watcher` on each message. It may be called from another player's session."""
        if self._watcher:
            self._chat.watchers.remove(self._watcher)
        self._watcher = watcher
        if watcher:
            self._chat.watchers.append(watcher)

    def say(self, typed: str) -> None:
        if self._room and not self._room.has(self.player.id):
            raise Refusal("You are no longer at that table")
        self._chat.add(self._lobby.chat_limits.admit(self.player, typed))
        if self._room:
            self._lobby.store.save(self._room)

    def is_muted(self, other: str) -> bool:
        return other in self._lobby.roster.muted_by(self.player.id)

    def mute(self, other: str, muted: bool) -> None:
        """Their messages and nudges, everywhere. They are not told."""
        self._lobby.roster.mute(self.player.id, other, muted)
