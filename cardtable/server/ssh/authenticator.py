"""SSH's own login: which keys are accepted, and whether one is needed."""

from collections.abc import Callable

import asyncssh

from cardtable.engine.refusal import Refusal
from cardtable.lobby.log import Tell
from cardtable.lobby.players import read_name
from cardtable.server.admission import Admission, Login
from cardtable.server.ssh.connection import Connection
from cardtable.server.ssh.protocol import user_name

MOST_TRIES = 40

NewSession = Callable[[Connection, Login], asyncssh.SSHServerSession[bytes]]


class Authenticator(asyncssh.SSHServer):
    """Whatever is not allowed here, such as forwarding, asyncssh refuses."""

    def __init__(self, admission: Admission, new_session: NewSession, log: Tell) -> None:
        self._admission = admission
        self._new_session = new_session
        self._log = log
        self._login: Login | None = None
        self._refusals: dict[str, str] = {}
        """Logged only if all fail: most clients try several keys."""
        self._tries = 0
        self._authenticated = self._had_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection: Connection = conn.get_extra_info("connection")

    def connection_lost(self, exc: Exception | None) -> None:
        if self._authenticated:
            return
        for who, reason in self._refusals.items():
            self._log(f"Refused {who}: {reason}")
        if self._refusals:
            return
        if self._login and not self._login.key and (reason := self._why_a_key_is_needed()):
            self._log(f"Refused {self._login}: {reason}")
        else:
            self._log(f"{self._login or self._connection.address} did not get in")

    def begin_auth(self, username: str) -> bool:
        self._count_try()
        self._login = None
        try:
            self._login = Login(read_name(user_name(username)), self._connection.address)
        except Refusal as reason:
            self._connection.hang_up(str(reason), asyncssh.DISC_ILLEGAL_USER_NAME)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called before any signature is checked, so this key may be anybody's."""
        self._count_try()
        return self._offer(username, key)

    def kbdint_auth_supported(self) -> bool:
        """The way in for someone with no key. It asks nothing."""
        return not self._why_a_key_is_needed()

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        # They may have got this far because they could not sign for the key that they offered.
        return self._offer(username, None)

    def auth_completed(self) -> None:
        self._authenticated = True

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        if self._had_session or self._login is None:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One game for each connection"
            )
        self._had_session = True
        return self._new_session(self._connection, self._login)

    def _offer(self, username: str, key: asyncssh.SSHKey | None) -> bool:
        """The last offer that is accepted is the one that logs in."""
        try:
            login = Login(read_name(user_name(username)), self._connection.address, key)
        except Refusal:
            return False
        try:
            self._login = login._replace(listed=self._check(key))
        except Refusal as reason:
            self._refusals.setdefault(str(login), str(reason))
            return False
        return True

    def _check(self, key: asyncssh.SSHKey | None) -> bool:
        listed = self._admission.check_key(key, self._connection.address)
        # Or a client whose key has expired would simply go on without it, and give the word.
        if self._refusals and not listed:
            raise Refusal("the keys file had refused another key of theirs")
        return listed

    def _why_a_key_is_needed(self) -> str:
        try:
            self._check(None)
        except Refusal as reason:
            return str(reason)
        return ""

    def _count_try(self) -> None:
        self._tries += 1
        if self._tries > MOST_TRIES:
            self._connection.hang_up("Too many tries to log in.")
