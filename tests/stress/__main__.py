"""Seeded random keys, clicks, pastes and resizes on every screen: local, over SSH and by the page.

    python -m tests.stress [--inputs 30000] [--seed 0] [--chromium]

It fails on a crash, a stuck room, a hidden card, or a screen that got no input. Each night has the
next seed. Computers and the disk keep their own time, so a seed gives much the same night again,
but not always the very same.
"""

import argparse
import asyncio
import faulthandler
import gc
import sys
import tempfile
import traceback
from contextlib import nullcontext
from itertools import count
from pathlib import Path

from tests.server.browsers import chromium
from tests.stress.night import ROUTES, Night, Tally, every_screen

_LONGEST_NIGHT = 600
"""Seconds."""


async def passes(seed, tally, arguments):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        async with chromium() if arguments.chromium else nullcontext() as browser:
            night = Night(seed, Path(folder), tally, browser)
            try:
                await night.run(arguments.each)
            except Exception:
                print(f"Seed {seed} failed after:", *night.story, traceback.format_exc(), sep="\n")
                return False
    return True


def report(tally):
    ways = sorted(tally.inputs)
    print(f"{'':16}", *(f"{way:>9}" for way in ways))
    for screen in sorted(every_screen() | set(ROUTES)):
        print(f"{screen:16}", *(f"{tally.screens[screen, way]:9}" for way in ways))
    print(f"{'In all':16}", *(f"{tally.inputs[way]:9}" for way in ways))
    print(f"{dict(tally.kinds)}, and {tally.frames} frames searched for hidden cards")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--inputs", type=int, default=30_000, help="at least this many")
    parser.add_argument("--seed", type=int, default=0, help="of the first night")
    parser.add_argument("--each", type=int, default=25, help="inputs for each screen, each night")
    parser.add_argument("--chromium", action="store_true", help="in place of the page's stand-ins")
    arguments = parser.parse_args()
    gc.set_threshold(50_000)
    tally, failed = Tally(), []
    for seed in count(arguments.seed):
        # An endless loop would stop every other check too.
        faulthandler.dump_traceback_later(_LONGEST_NIGHT, exit=True)
        if not asyncio.run(passes(seed, tally, arguments)):
            failed.append(seed)
        print(f"Seed {seed}: {tally.inputs.total()} inputs so far", flush=True)
        if tally.inputs.total() >= arguments.inputs:
            break
    report(tally)
    print(f"Failed seeds: {failed}. Screens with no input: {sorted(tally.unreached)}")
    return 1 if failed or tally.unreached else 0


if __name__ == "__main__":
    sys.exit(main())
