"""Who gets in, and as whom."""

import asyncssh

from cardtable.engine.refusal import Refusal
from cardtable.lobby.players import Player, guest, key_holder, read_name
from cardtable.ssh.connection import Connection
from cardtable.ssh.session import Session

MOST_TRIES = 40


class Authenticator(asyncssh.SSHServer):
    """Whatever is not allowed here, such as forwarding, asyncssh refuses."""

    def __init__(self) -> None:
        self._offered: asyncssh.SSHKey | None = None
        self._player: Player | None = None
        self._tries = 0
        self._came_in = False
        self._had_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._connection: Connection = conn.get_extra_info("connection")
        self._server = self._connection.server

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._came_in:
            self._server.log(f"{self._connection.address} did not get in")

    def begin_auth(self, username: str) -> bool:
        self._count_try()
        try:
            read_name(username)
        except Refusal as reason:
            self._connection.hang_up(str(reason), asyncssh.DISC_ILLEGAL_USER_NAME)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called before any signature is checked, so this key may be anybody's."""
        self._count_try()
        keys = self._server.guest_list
        allowed = keys is None or keys.allows(key, self._connection.address)
        self._offered = key if allowed else None
        return allowed

    def kbdint_auth_supported(self) -> bool:
        """The way in for a guest with no key. It asks nothing."""
        return self._server.guest_list is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # They got this far because they could not sign for the key that they offered.
        self._offered = None
        return self._server.guest_list is None

    def auth_completed(self) -> None:
        name, key = read_name(self._ssh.get_extra_info("username")), self._offered
        self._player = key_holder(key.public_data, name) if key else guest(name)
        self._came_in = True
        how = f"with key {key.get_fingerprint()}" if key else "as a guest"
        self._server.log(f"{name} came in from {self._connection.address} {how}")

    def session_requested(self) -> Session:
        if self._had_session or self._player is None:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One game for each connection"
            )
        self._had_session = True
        return Session(self._connection, self._player)

    def _count_try(self) -> None:
        self._tries += 1
        if self._tries > MOST_TRIES:
            self._connection.hang_up("Too many tries to log in.")
