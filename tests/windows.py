"""Windows' CPython under Wine, which .ci/windows sets up: python -m tests.windows PYTHON.EXE

Wine's console doesn't interpret escape codes, so local play is judged by what it saves. Nothing
here shows how Windows Terminal draws it.
"""

import asyncio
import json
import os
import re
import sqlite3
import subprocess
import sys
import time
import traceback
import zlib
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncssh

from tests.server.clients import Client, Stock, log_in, new_key, pasted, until, write_key
from tests.terminal import Terminal

PYTHON = ["wine", sys.argv[-1]]
CARDTABLE = [*PYTHON, "-m", "cardtable"]
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
"""Under Wine, Python can't start with a file for its output."""
DEAL = ["gops", "Аня", "bot:expert", "--cards", "5", "--seed", "~", "--speed", "instant"]


def run(*command):
    done = subprocess.run(command, **PIPES, timeout=600)
    return done.stdout.decode(errors="replace"), done.returncode


def saved(folder):
    return "".join(path.read_text() for path in Path("home", folder).glob("*.txt"))


def bids(folder="games"):
    return len(re.findall(r"^1 bid", saved(folder), re.MULTILINE))


def stored_on_the_server():
    """The first room's record. Linux's locks don't meet Wine's, so this may catch a write."""
    with (
        suppress(sqlite3.Error, zlib.error, TypeError),
        closing(sqlite3.connect("file:home/server/server.db?immutable=1", uri=True)) as database,
    ):
        return zlib.decompress(*database.execute("SELECT record FROM rooms").fetchone())
    return b""


def press_until(terminal, key, done):
    """A key that comes before the table is ready does nothing."""
    end = time.monotonic() + 120
    while not done():
        assert time.monotonic() < end and terminal.child.isalive(), terminal.text
        terminal.press(key)
        pause = time.monotonic() + 3
        terminal.until(lambda: done() or time.monotonic() > pause)  # noqa: B023


def leave(terminal):
    terminal.send(b"\x03")
    assert terminal.ended() == 0, terminal.text


@contextmanager
def started(*command):
    """Gives what it has printed so far, and ends it as a crash would."""
    with subprocess.Popen(command, **PIPES) as process:
        os.set_blocking(process.stdout.fileno(), False)
        said = bytearray()

        def printed():
            said.extend(process.stdout.read() or b"")
            return said.decode(errors="replace").replace("\r", "")

        try:
            yield printed
        finally:
            process.kill()


async def plays_saves_and_resumes():
    with Terminal(*CARDTABLE, *DEAL, COLUMNS=10, LINES=5) as terminal:
        press_until(terminal, "enter", bids)
        (save,), made = Path("home/games").glob("*.txt"), bids()
        # Another program, such as a virus scanner, has the save open during a move.
        hold = f"import time; file = open({str(save)!r}); print(1, flush=True); time.sleep(150)"
        with started(*PYTHON, "-c", hold) as printed:
            terminal.until(printed)
            press_until(terminal, "enter", lambda: bids() > made)
        leave(terminal)
    with Terminal(*CARDTABLE, "resume", "--speed", "instant") as terminal:
        press_until(terminal, "enter", lambda: bids("finished"))
        leave(terminal)
    assert re.search(r'^seed "?~"?$', saved("finished"), re.MULTILINE), saved("finished")
    assert not saved("games")
    said, status = run(*CARDTABLE, "stats")
    assert status == 0 and "Аня" in said, said


async def plays_plainly_and_resumes():
    def plainly(*words, typed):
        piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "check": True}
        return subprocess.run([*CARDTABLE, *words, "--plain"], input=typed, **piped).stdout.decode()

    # As PowerShell pipes it: a byte-order mark, and CRLF.
    said = plainly(*DEAL, typed=b"\xef\xbb\xbfBID AS\r\n")
    assert "Аня ace of spades" in said and bids() == 1, said
    said = plainly("resume", typed=b"1\r\n" * 3)
    assert "Your rating is" in said and bids("finished") == 5, said


async def serves_by_invitation():
    serve, key = [*CARDTABLE, "serve", "--invite", "--port", "0"], write_key(Path("key").absolute())
    with started(*serve) as printed:
        line = (await until(lambda: re.search("ssh -t .*", printed()), printed))[0]
        said, status = run(*serve)
        assert status == 1 and "Another server is using" in said, said
        ann = Stock(*pasted(line, key))
        await ann.sees("Your name")
        ann.press("Аня", "enter")
        await ann.sees("Durak")
        code = await ann.open_table(game=1)
        port, word = int(line.split()[3]), line.split()[-1]
        bob = await Client.start(await log_in(port, "bob", new_key()), command=word)
        await bob.sees("Durak")
        bob.enter_code(code)
        for client in (ann, bob):
            await client.sees("choose your bid")
            client.press("enter")
        await ann.sees("Bid 2 of 13")
        await until(lambda: b"2 bid" in stored_on_the_server())
        said, _ = run(*CARDTABLE, "status", "--json")
        assert json.loads(said)["running"] and code in said, said
        ann.drop()
    with started(*serve) as printed:
        line = (await until(lambda: re.search("ssh -t .*", printed()), printed))[0]
        ann = Stock(*pasted(line, key)[:-1])
        await ann.sees("Bid 2 of 13")
        said, status = run(*CARDTABLE, "guests", "--remove", "Аня")
        assert status == 0, said
        await ann.sees("has put you out")
        assert "Error" not in said + printed(), said + printed()


async def notices_an_edit_of_the_keys_file():
    ann, bob, keys = new_key(), new_key(), Path("keys")
    keys.write_text(ann.export_public_key().decode(), "utf-16")
    with started(*CARDTABLE, "serve", "--keys", "keys", "--port", "0") as printed:
        port = int((await until(lambda: re.search(r"ssh -p (\d+)", printed()), printed))[1])
        (await log_in(port, "ann", ann)).close()
        keys.write_text(bob.export_public_key().decode(), "utf-16")
        (await log_in(port, "bob", bob)).close()
        (refusal,) = await asyncio.gather(log_in(port, "ann", ann), return_exceptions=True)
        assert isinstance(refusal, asyncssh.PermissionDenied)


async def timers_hold_no_thread():
    """Or whatever else needs one of the default executor's, as logins did, would wait for them."""
    script = """if True:
        import asyncio, threading
        import cardtable.ui.local
        from cardtable.storage.home import Home, data_folder
        from cardtable.ui.terminal.capabilities import Capabilities

        async def main():
            app = cardtable.ui.local.LocalApp(Home(data_folder()), Capabilities())
            async with app.run_test():
                for _ in range(8):
                    app.set_timer(60, print)
                await asyncio.sleep(0.5)
                print(sum(each.name.startswith("asyncio") for each in threading.enumerate()))

        asyncio.run(main())
    """
    said, _ = run(*PYTHON, "-c", script)
    assert said.strip() in ("0", "1"), said


async def the_arena_takes_64_cores():
    script = "import os; os.cpu_count = lambda: 64; from cardtable.cli import main; main()"
    flags = ["war", "random", "random", "--games", "128", "--seed", "~", "--json"]
    said, status = run(*PYTHON, "-c", script, "arena", *flags)
    assert status == 0, said
    assert (json.loads(said)["games"], json.loads(said)["seed"]) == (128, "~")


CHECKS = [
    plays_saves_and_resumes,
    plays_plainly_and_resumes,
    serves_by_invitation,
    notices_an_edit_of_the_keys_file,
    timers_hold_no_thread,
    the_arena_takes_64_cores,
]

if __name__ == "__main__":
    failed, checkout = 0, Path.cwd()
    for check in CHECKS:
        # Away from the checkout, so that it is the installed wheel that runs.
        with TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["CARDTABLE_HOME"] = "home"
            try:
                asyncio.run(check())
                print("passed:", check.__name__, flush=True)
            except Exception:
                failed += 1
                print("FAILED:", check.__name__, traceback.format_exc(), flush=True)
            os.chdir(checkout)
    print(f"{len(CHECKS) - failed} passed, {failed} failed")
    sys.exit(bool(failed))
