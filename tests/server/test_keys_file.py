"""Which keys a keys file lets in, side by side with a real sshd."""

import asyncio
import base64
import getpass
import hashlib
import os
import re
import subprocess
import time

import asyncssh
import pytest
from asyncssh.packet import String
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from cardtable.engine.refusal import Refusal
from cardtable.server.ssh import keys_file
from cardtable.server.ssh.keys_file import KeysFile
from tests.server.clients import Client, log_in, new_key, program, ssh_command, write_key
from tests.server.hosts import sshd

IN, OUT = "in", "out"
# A line with KEY in it, and whether that key gets in from 127.0.0.1. Anything else is a fault,
# which must be reported in these words.
LINES = {
    "KEY": IN,
    " \tKEY": IN,
    "KEY josé@laptop 😀 \udcff": IN,
    'KEY from="10.9.9.9" "': IN,
    "# KEY": OUT,
    "# off\u2028KEY": OUT,
    "# off\fKEY": OUT,
    "# off\rKEY": OUT,
    'from="127.0.0.1" KEY': IN,
    'FROM="10.9.9.9,127.0.0.?"\tKEY': IN,
    'from="127.0.0.0/8" KEY': IN,
    'from="::1,127.*" KEY': IN,
    'From="10.9.9.9" KEY': OUT,
    'from="*,!127.0.0.0/24" KEY': OUT,
    'from="!10.9.9.9" KEY': OUT,
    'from="localhost" KEY': OUT,
    'from="127.0.0.[1]" KEY': OUT,
    'from="127.0.0.1/8" KEY': "not a network",
    'from="" KEY': "from must be addresses",
    'from="*",from="*" KEY': "from= is there twice",
    'form="10.9.9.9" KEY': "no option 'form'",
    "from KEY": "double quotes",
    "from,from=a KEY": "double quotes",
    "from=127.0.0.1 KEY": "double quotes",
    'from="127.0.0.1"x KEY': "double quotes",
    'from="127.0.0.1 KEY': "a quote that never ends",
    'restrict, from="*" KEY': "a space outside quotes",
    'expiry-time="20990101" KEY': IN,
    'expiry-time="20990101UTC" KEY': IN,
    'expiry-time="209901011230z" KEY': IN,
    'expiry-time="20990101123059Z" KEY': IN,
    'Expiry-Time="20200101" KEY': OUT,
    'expiry-time="20990101",expiry-time="20200101" KEY': OUT,
    'expiry-time="2099" KEY': "YYYYMMDD",
    'expiry-time="2099010112" KEY': "YYYYMMDD",
    'expiry-time="20991301" KEY': "YYYYMMDD",
    'expiry-time="２０９９0101" KEY': "YYYYMMDD",
    "restrict,pty,No-X11-Forwarding,no-user-rc,no-touch-required, KEY": IN,
    'no-pty,command="echo \\"a, b\\" ssh-ed25519 AAAA" KEY': IN,
    'environment="A=b c",tunnel="0",permitopen="[::1]:*",permitlisten="80" KEY': IN,
    'command="a",command="b" KEY': "command= is there twice",
    'environment="A" KEY': "NAME=value",
    'tunnel="x" KEY': "a number",
    'permitopen="box" KEY': "host:port",
    'permitopen="box:65536" KEY': "host:port",
    'no-pty="yes" KEY': "takes no value",
    "no-restrict KEY": "no option 'no-restrict'",
    "CERT-AUTHORITY KEY": "can't check cert-authority",
    'principals="ann" KEY': "can't check principals",
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5": "not a public key",
    "\0\1\2": "not a public key",
}


def public(key):
    return key.export_public_key().decode().strip()


async def gets_in(port, key, name="ann"):
    try:
        async with log_in(port, name, key):
            return True
    except asyncssh.PermissionDenied:
        return False


async def test_each_line_means_what_it_means_to_sshd(hosting, tmp_path):
    keys = {line: new_key() for line in LINES}
    text = "".join(line.replace("KEY", public(key)) + "\n" for line, key in keys.items())
    (path := tmp_path / "keys").write_bytes(text.encode(errors="surrogateescape"))
    host = await hosting(keys=path)
    admitted = {line for line, verdict in LINES.items() if verdict == IN}
    assert {line for line, key in keys.items() if await gets_in(host.port, key)} == admitted

    # One connection can offer all the keys that must be refused.
    refused = [key for line, key in keys.items() if line not in admitted]
    with sshd(tmp_path, path, MaxAuthTries=100) as (_, port):
        user = getpass.getuser()
        with pytest.raises(asyncssh.PermissionDenied):
            await log_in(port, user, client_keys=refused)
        for line in admitted:
            assert await gets_in(port, keys[line], user), line

    for number, verdict in enumerate(LINES.values(), 1):
        said = [line for line in host.log if f"line {number} admits nobody" in line]
        assert not said if verdict in (IN, OUT) else verdict in said[0]


def read(tmp_path, data):
    (tmp_path / "keys").write_bytes(data)
    log = []
    return KeysFile(tmp_path / "keys", log.append), log


def test_a_condition_that_only_sshd_can_check_admits_nobody(tmp_path):
    ann, bob = new_key(), new_key()
    keys, log = read(tmp_path, f"{public(ann)}\nverify-required {public(bob)}".encode())
    assert "line 2 admits nobody: cardtable can't check verify-required" in log[0]
    with pytest.raises(Refusal, match="line 2"):
        keys.lists(bob.public_data, "127.0.0.1")


def test_an_expiry_is_in_local_time_unless_it_says_utc(tmp_path, monkeypatch):
    key, soon = new_key(), time.strftime("%Y%m%d%H%M", time.gmtime(time.time() + 3600))
    monkeypatch.setattr(time, "localtime", lambda: time.gmtime(time.time() + 7200))
    keys, _ = read(tmp_path, f'expiry-time="{soon}Z" {public(key)}'.encode())
    assert keys.lists(key.public_data, "::1")
    keys, _ = read(tmp_path, f'expiry-time="{soon}" {public(key)}'.encode())
    with pytest.raises(Refusal, match="has passed"):
        keys.lists(key.public_data, "::1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_as_windows_and_putty_save_them(tmp_path, encoding):
    ann, bob = new_key(), new_key()
    command = [program("puttygen"), write_key(tmp_path / "id", ann), "-O", "public"]
    block = subprocess.check_output([*command, "-C", "josé"], text=True)
    block = block.replace("Comment:", "Subject: a long \\\nheader\nComment:")
    text = f"{block}\n{public(bob)} josé\n".replace("\n", "\r\n")
    keys, log = read(tmp_path, text.encode(encoding))
    assert not log and all(keys.lists(key.public_data, "::1") for key in (ann, bob))


def test_a_private_key_or_a_block_cut_short_spoils_no_other_line(tmp_path):
    ann, secret = new_key(), new_key()
    convert = [program("puttygen"), write_key(tmp_path / "id", secret), "-o", tmp_path / "ppk"]
    subprocess.run(convert, check=True)
    for bad, fault in [
        (secret.export_private_key(), "it is a private key"),
        (b"pty," * 2049 + b" " + new_key().export_public_key(), "over 8192 characters"),
        (secret.export_private_key("pkcs8-pem"), "it is a private key"),
        ((tmp_path / "ppk").read_bytes(), "it is a private key"),
        (secret.export_public_key("rfc4716")[:60] + b"\n", "it is not a public key"),
        (secret.generate_user_certificate(secret, "x").export_certificate(), "a certificate"),
    ]:
        keys, (said,) = read(tmp_path, bad + ann.export_public_key())
        assert "line 1 admits nobody" in said and fault in said
        assert keys.lists(ann.public_data, "::1") and not keys.lists(secret.public_data, "::1")
        with pytest.raises(Refusal, match=fault):
            read(tmp_path, bad)


def test_a_binary_or_huge_file_is_refused_briefly(tmp_path):
    for data, reason in [
        (bytes(range(1, 256)) * 3000, "more bad lines"),
        (b"#" * 2**20, "1000 KB"),
    ]:
        with pytest.raises(Refusal, match=reason) as refusal:
            read(tmp_path, data)
        assert len(str(refusal.value)) < 1000


async def test_an_edit_counts_at_once_and_a_broken_file_lets_nobody_in(hosting, tmp_path):
    ann, bob, path = new_key(), new_key(), tmp_path / "keys"
    path.write_text(public(ann))
    host, before = await hosting(keys=path), path.stat()
    assert await gets_in(host.port, ann)
    path.write_text(public(bob))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert await gets_in(host.port, bob) and not await gets_in(host.port, ann)
    path.unlink()
    assert not await gets_in(host.port, bob)
    await host.logs("no such file or directory. Nobody can log in")
    path.write_text("nonsense")
    assert not await gets_in(host.port, bob)
    path.write_text(public(bob))
    assert await gets_in(host.port, bob)


async def test_a_refusal_is_logged_with_the_name_the_key_and_the_reason(hosting, tmp_path):
    late, stranger, path = new_key(), new_key(), tmp_path / "keys"
    path.write_text(f'\nexpiry-time="20200101" {public(late)}')
    host = await hosting(keys=path)
    tries = {
        late: f"with key {late.get_fingerprint()}: line 2 of the keys file: its expiry-time has",
        stranger: f"with key {stranger.get_fingerprint()}: it is not in the keys file",
        None: "without a key: only listed keys get in",
    }
    assert not any(await asyncio.gather(*[gets_in(host.port, key, "eve") for key in tries]))
    await host.logs(r"(?s)(Refused.*){3}")
    for said in tries.values():
        assert f"Refused Eve from 127.0.0.1 {said}" in "\n".join(host.log)


async def test_a_listed_key_gets_in_as_the_twentieth_that_a_client_offers(hosting, tmp_path):
    keys = [new_key() for _ in range(20)]
    (tmp_path / "keys").write_text(public(keys[-1]))
    host = await hosting(keys=tmp_path / "keys")
    first, *rest = [write_key(tmp_path / f"id{at}", key) for at, key in enumerate(keys)]
    stock = host.run(*ssh_command(host.port, "ann", first, *[f"-i{path}" for path in rest]))
    await stock.sees("Choose a game")


class SecurityKey(asyncssh.SSHKeyPair):
    """Signs as a FIDO key does (OpenSSH's PROTOCOL.u2f), touched or not."""

    KIND = b"sk-ssh-ed25519@openssh.com"

    def __init__(self, touched):
        self._secret = Ed25519PrivateKey.generate()
        self._flags_and_counter = bytes([int(touched), 0, 0, 0, 1])
        data = String(self.KIND) + String(self._secret.public_key().public_bytes_raw())
        data += String("ssh:")
        self.line = f"{self.KIND.decode()} {base64.b64encode(data).decode()}"
        super().__init__(self.KIND, self.KIND, [self.KIND], [self.KIND], data, None)

    def sign(self, data):
        application, message = (hashlib.sha256(each).digest() for each in (b"ssh:", data))
        signature = self._secret.sign(application + self._flags_and_counter + message)
        return String(self.KIND) + String(signature) + self._flags_and_counter


async def test_a_security_key_needs_a_touch_unless_its_line_says_not(hosting, tmp_path):
    cases = [
        ("", SecurityKey(touched=True), True),
        ("", SecurityKey(touched=False), False),
        ("no-touch-required ", SecurityKey(touched=False), True),
        ("no-touch-required,touch-required ", SecurityKey(touched=False), False),
    ]
    path = tmp_path / "keys"
    path.write_text("".join(f"{options}{key.line}\n" for options, key, _ in cases))
    host = await hosting(keys=path)
    with sshd(tmp_path, path) as (_, sshd_port):
        for options, key, admitted in cases:
            assert await gets_in(sshd_port, key, getpass.getuser()) == admitted, options
            assert await gets_in(host.port, key) == admitted, options
    await host.logs("Refused Ann .* a security key that was not touched")


def test_an_edit_settles_once_the_file_is_readable_and_unchanged_for_3_s(tmp_path, monkeypatch):
    keys, _ = read(tmp_path, new_key().export_public_key())

    def settled_at(second):
        monkeypatch.setattr(keys_file, "monotonic", lambda: second)
        return keys.settled_after_change()

    assert not settled_at(0) and not settled_at(10)
    (tmp_path / "keys").write_text("")
    assert not settled_at(11) and not settled_at(13)
    (tmp_path / "keys").unlink()
    assert not settled_at(14) and not settled_at(20)
    (tmp_path / "keys").write_text("")
    assert [settled_at(second) for second in (21, 23.9, 24, 25)] == [False, False, True, False]


async def test_a_key_that_is_struck_out_is_disconnected(hosting, tmp_path, monkeypatch):
    monkeypatch.setattr(keys_file, "_SETTLING", 0)
    ann_key, bob_key, path = new_key(), new_key(), tmp_path / "keys"
    path.write_text(f"{public(ann_key)}\n{public(bob_key)}")
    host = await hosting(keys=path)
    ann, bob = await host.join("ann", key=ann_key), await host.join("bob", key=bob_key)
    path.write_text(public(bob_key))
    assert await ann.ended() == 1 and b"key" in ann.raw[-100:]
    bob.press("l")
    await bob.sees("Here now: 1")


async def test_under_a_listed_persons_name_a_client_goes_on_to_the_listed_key(hosting, tmp_path):
    listed, other, path = new_key(), new_key(), tmp_path / "keys"
    path.write_text(public(listed))
    host = await hosting(keys=path, invite=True)
    (await host.join("ann", key=listed)).drop()
    host.clients.append(
        await Client.start(await log_in(host.port, "ann", client_keys=[other, listed]))
    )
    await host.logs(rf"(?s)(Ann came in .*? {re.escape(listed.get_fingerprint())}.*){{2}}")
    # Someone else of that name can still come in by the word, though without their key.
    await host.join("ann", key=other, first="Invitation word")
    await host.logs(f"Refused Ann .*{re.escape(other.get_fingerprint())}: that name belongs")
