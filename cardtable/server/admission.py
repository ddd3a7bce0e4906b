"""Who may come in: anyone, the keys in a file, those with an invitation, or both of the last."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import asyncssh

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted
from cardtable.lobby import codes
from cardtable.lobby.invitations import Guest, Invitations
from cardtable.lobby.limits import TokenBuckets
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.players import Player
from cardtable.server.ssh.keys_file import KeysFile
from cardtable.storage import files


class Login(NamedTuple):
    """What SSH has established. With invitations, that is not yet enough to come in."""

    name: str
    address: str
    key: asyncssh.SSHKey | None = None
    listed: bool = False
    """The key is in the keys file, and its line allows this login."""

    def __str__(self) -> str:
        how = f"with key {self.key.get_fingerprint()}" if self.key else "without a key"
        return f"{self.name} from {self.address} {how}"


class Arrival(NamedTuple):
    player: Player
    code: str = ""
    """Of a table to go to, or a guest's private one."""
    invited: bool = False
    """They are here by an invitation, now or earlier, and the owner can put them out."""
    returning: bool = False


class Admission:
    def __init__(
        self, lobby: Lobby, keys_file: KeysFile | None, invitations: Invitations | None
    ) -> None:
        self.keys_file = keys_file
        self.invitations = invitations
        self._lobby = lobby
        self._limits = lobby.limits
        self._log = lobby.log
        self._tries = TokenBuckets(self._limits.wrong_words / 60, self._limits.wrong_words)
        self._known: set[str] = invitations.ids() if invitations else set()

    @property
    def needs_listed_key(self) -> bool:
        return self.keys_file is not None and self.invitations is None

    def check_key(self, key: asyncssh.SSHKey | None, address: str) -> bool:
        """Whether it is listed. Raises a Refusal if no word could let it in either."""
        if self.keys_file is None:
            return False
        listed = self.keys_file.lists(key.public_data if key else None, address)
        if self.needs_listed_key and not listed:
            raise Refusal("it is not in the keys file" if key else "only listed keys get in")
        return listed

    def guest(self, player: Player) -> Guest | None:
        try:
            return self.invitations.guest(player.id) if self.invitations else None
        except Refusal as reason:
            self._log(str(reason))
            return None

    def check_rate(self, origin: str) -> None:
        """Before looking at a word, or a refusal would still tell a right one from a wrong one."""
        if wait := self._tries[origin].wait(1):
            raise Refusal(f"Too many wrong words. Try again in {int(wait) + 1} s.")

    def count_wrong(self, origin: str) -> None:
        self._tries[origin].spend(1)

    def invites(self, word: str) -> bool:
        """Whether these letters let a stranger in now."""
        if self.invitations is None:
            return False
        self._read_word(self.invitations)
        return self.invitations.is_word(word) or (
            self.invitations.is_table_word(word) and self._lobby.has_free_seat(word[: codes.TABLE])
        )

    def check_room(self) -> None:
        if len(self._known) >= self._limits.guests:
            most = counted(self._limits.guests, "guest")
            raise Refusal(f"The server is at its limit of {most}. Its owner can make room.")

    async def note(self, arrival: Arrival, login: Login) -> None:
        """Log an arrival, and remember one who was invited."""
        player = arrival.player
        fingerprint = login.key.get_fingerprint() if login.key and not player.private_code else ""
        how = f"with key {fingerprint}" if fingerprint else "as a guest"
        self._log(f"{player.name} came in from {login.address} {how}")
        if self.invitations and arrival.invited:
            guest = Guest(player.id, player.name, fingerprint)
            remember = self.invitations.remember
            try:
                await asyncio.wrap_future(
                    files.DISK.submit(remember, guest, again=arrival.returning)
                )
            except Refusal as reason:
                self._log(f"{player.name} will need the word again: {reason}")
            else:
                self._known.add(player.id)

    def catch_up(self) -> set[str]:
        """With what `cardtable guests` has done. Gives the players whom it has put out."""
        before = self._known
        if self.invitations:
            self._read_word(self.invitations)
            with suppress(Refusal):
                self._known = self.invitations.ids()
        return before - self._known

    def tidy(self) -> None:
        self._tries.tidy()
        if self.invitations:
            self._known -= self.invitations.tidy()

    def _read_word(self, invitations: Invitations) -> None:
        before = invitations.word
        try:
            invitations.read()
        except Refusal as reason:
            if before:
                self._log(f"{reason}. Until then, no newcomer gets in")
        if invitations.word != before:
            if invitations.word:
                self._log("The invitation was renewed")
            self._lobby.changed()
            for room in tuple(self._lobby.rooms.values()):
                if room.watchers:
                    self._lobby.tick(room)
