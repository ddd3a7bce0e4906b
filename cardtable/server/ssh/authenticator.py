"""SSH's own login: which keys are accepted, and whether one is needed."""

import asyncssh

from cardtable.engine.refusal import Refusal
from cardtable.lobby.names import read_name
from cardtable.server.admission import Login
from cardtable.server.connections import Connection
from cardtable.server.session import Shared
from cardtable.server.ssh.keys_file import KeysFile
from cardtable.server.ssh.protocol import MOST_TRIES, user_name
from cardtable.server.ssh.terminal import Terminal

_NOT_THEIRS = "that name belongs to someone whose key is listed, and this key is not"
_UNPROVED = "it gave no valid signature, or is a security key that was not touched"


class Authenticator(asyncssh.SSHServer):
    """Whatever is not allowed here, such as forwarding, asyncssh refuses."""

    def __init__(self, shared: Shared, keys_file: KeysFile | None) -> None:
        self._shared = shared
        self._keys_file = keys_file
        self._admission = shared.admission
        self._log = shared.lobby.log
        self._login: Login | None = None
        """The last offer that was accepted, which is the one that logs in."""
        self._refusals: dict[str, str] = {}
        """Why each offer failed. Logged unless a key gets in: most clients try several."""
        self._file_refused_a_key = False
        self._tries = 0
        self._authenticated = False
        self._had_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._connection: Connection = conn.get_extra_info("connection")

    def connection_lost(self, exc: Exception | None) -> None:
        if self._authenticated:
            return
        self._note_unproved_key()
        if self._refusals:
            self._log_refusals()
        elif self._login and (reason := self._why_a_key_is_needed()):
            self._log(f"Refused {self._login}: {reason}")
        else:
            # asyncssh's reason may quote what the client sent, so only its kind is logged.
            why = type(exc).__name__ if exc else "the connection was closed"
            self._log(f"{self._login or self._connection.address} did not get in: {why}")

    def begin_auth(self, username: str) -> bool:
        self._count_try()
        self._note_unproved_key()
        self._login = None
        try:
            self._login = self._login_as(username, None)
        except Refusal as reason:
            self._connection.hang_up(str(reason))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called before any signature is checked, so this key may be anybody's."""
        self._count_try()
        accepted = self._offer(username, key)
        self._ssh.set_extra_info(touch_waived=not self._needs_touch(key))
        return accepted

    def kbdint_auth_supported(self) -> bool:
        """The way in for someone with no key. It asks nothing."""
        return not self._why_a_key_is_needed()

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # They may have got this far because they could not sign for the key that they offered.
        return self._offer(username, None)

    def auth_completed(self) -> None:
        self._authenticated = True
        if self._login and not self._login.key:
            self._log_refusals()

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        if self._had_session or self._login is None:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One game for each connection"
            )
        self._had_session = True
        return Terminal(self._shared, self._connection, self._login)

    def _login_as(self, username: str, key: asyncssh.SSHKey | None) -> Login:
        return Login(read_name(user_name(username)), self._connection.address, key)

    def _offer(self, username: str, key: asyncssh.SSHKey | None) -> bool:
        try:
            login = self._login_as(username, key)
        except Refusal:
            return False
        if self._login and self._login.key != key:
            self._note_unproved_key()
        try:
            listed = self._check(key)
        except Refusal as reason:
            self._file_refused_a_key = True
            self._refusals.setdefault(str(login), str(reason))
            return False
        login = login._replace(listed=listed)
        if key and self._admission.expects_another_key(login):
            self._refusals.setdefault(str(login), _NOT_THEIRS)
            return False
        self._login = login
        return True

    def _check(self, key: asyncssh.SSHKey | None) -> bool:
        listed = self._admission.check_key(key, self._connection.address)
        # Or a client whose key has expired would simply go on without it, and give the word.
        if self._file_refused_a_key and not listed:
            raise Refusal("the keys file had refused another key of theirs")
        return listed

    def _needs_touch(self, key: asyncssh.SSHKey) -> bool:
        if self._keys_file is None:
            return True
        return self._keys_file.needs_touch(key.public_data, self._connection.address)

    def _why_a_key_is_needed(self) -> str:
        try:
            self._check(None)
        except Refusal as reason:
            return str(reason)
        return ""

    def _note_unproved_key(self) -> None:
        """asyncssh does not say when a signature fails, but the client then moves on."""
        if self._login and self._login.key:
            self._refusals.setdefault(str(self._login), _UNPROVED)

    def _log_refusals(self) -> None:
        for who, reason in self._refusals.items():
            self._log(f"Refused {who}: {reason}")

    def _count_try(self) -> None:
        self._tries += 1
        if self._tries > MOST_TRIES:
            self._connection.hang_up("Too many tries to log in.")
