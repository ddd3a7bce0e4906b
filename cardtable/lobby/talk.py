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
        self.longest = lobby.limits.message_length

    @property
    def heard(self) -> list[Said]:
        muted = self._lobby.people.muted_by(self.player.id)
        return [said for said in self._chat.said if said.player not in muted]

    @property
    def unread(self) -> int:
        me = self.player.id
        mark = self._chat.read.get(me, 0)
        return len([said for said in self.heard if said.number > mark and said.player != me])

    def mark_read(self) -> None:
        """For this person, on all their devices."""
        me = self.player.id
        if self._chat.read.get(me, 0) < self._chat.last_number:
            self._chat.read[me] = self._chat.last_number
            if self._room and self._room.has(me):
                self._lobby.store.save_read_mark(self._room, me)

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
        text = self._lobby.chat_limits.spend_on(self.player, typed)
        said = self._chat.add(self.player, text)
        if self._room:
            self._lobby.store.save_message(self._room, said)

    def is_muted(self, other: str) -> bool:
        return other in self._lobby.people.muted_by(self.player.id)

    def mute(self, other: str, muted: bool) -> None:
        """Their messages and nudges, everywhere. They are not told."""
        self._lobby.people.mute(self.player.id, other, muted)
