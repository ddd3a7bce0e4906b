"""How asyncssh is set up, and the few of its insides that are overridden."""

from collections.abc import Awaitable, Callable

import asyncssh
from asyncssh.constants import MSG_USERAUTH_REQUEST
from asyncssh.kex import get_default_kex_algs
from asyncssh.packet import SSHPacket

from cardtable.server.connections import PIECE

MOST_TRIES = 40
"""At logging in. An agent may offer 20 keys, and a key that is accepted counts twice."""
VERSION = "cardtable"
_GUESSED = "curve25519-sha256"
"""Dropbear sends its first packet for this unasked, which works only if it heads our list too."""


def options(
    authenticator: Callable[[], asyncssh.SSHServer], keys: list[asyncssh.SSHKey], keepalive: int
) -> asyncssh.SSHServerConnectionOptions:
    # A client could hold up everyone with one large Diffie-Hellman exchange after another, or
    # with a packet that inflates to gigabytes.
    exchanges = [name.decode() for name in get_default_kex_algs()]
    quick = [name for name in exchanges if not name.startswith(("diffie-hellman-", "rsa", "gss-"))]
    return asyncssh.SSHServerConnectionOptions(
        server_factory=authenticator,
        server_host_keys=keys,
        server_version=VERSION,
        kex_algs=sorted(quick, key=lambda name: name != _GUESSED),
        compression_algs=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        x509_trusted_certs=None,
        gss_host=None,
        # The connection has its own deadline, which lasts until a game has started and says why.
        login_timeout=0,
        max_auth_tries=MOST_TRIES,
        keepalive_interval=keepalive,
        keepalive_count_max=2,
        window=16 * PIECE,
        max_pktsize=PIECE,
    )


class ServerConnection(asyncssh.SSHServerConnection):
    """Gives user names in hexadecimal, for `user_name` to turn back.

    asyncssh would hang up on one that fails SASLprep, which knows no emoji and no Hebrew name that
    ends in a digit. Here a name is only what somebody is called.
    """

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == MSG_USERAUTH_REQUEST:
            packet = _LoginRequest(packet.get_full_payload())
            packet.get_byte()
        return super().process_packet(pkttype, pktid, packet)

    def get_key_option(self, option: str, default: object = None) -> object:
        """asyncssh asks this of each key just after the authenticator has accepted it.

        It has no other way to waive a security key's touch, short of reading the keys file itself.
        """
        if option == "no-touch-required":
            return self.get_extra_info("touch_waived", False)
        return super().get_key_option(option, default)

    async def reload_config(self) -> None:
        """There is none, and each login would wait for a thread, and cost a fifth more."""


class _LoginRequest(SSHPacket):
    """Its bytes stay as they came, since the client has signed them."""

    def get_string(self) -> bytes:
        is_name = len(self.get_consumed_payload()) == 1
        found = super().get_string()
        # Cut to what asyncssh takes, which is still long enough to be refused in our own words.
        return found[:500].hex().encode() if is_name else found


def user_name(hexadecimal: str) -> str:
    return bytes.fromhex(hexadecimal).decode(errors="replace")
