"""Every speed figure beside its baseline: python -m tests.bench.speed [PART...]"""

import os
import sys
import tempfile

from tests.bench import speed_engine, speed_link, speed_screens, speed_terminal

PARTS = {
    "launch": speed_terminal.launch,
    "keys": speed_terminal.keys,
    "screens": speed_screens.local,
    "screens-ssh": speed_screens.over_ssh,
    "history": speed_screens.history,
    "play": speed_engine.random_play,
    "records": speed_engine.records,
    "link": speed_link.slow_link,
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"The parts are: {' '.join(PARTS)}")
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["CARDTABLE_HOME"] = home
            rows = list(PARTS[part]())
        rows.insert(1, ["---"] * len(rows[0]))
        print("\n".join(f"| {' | '.join(map(str, row))} |" for row in rows), end="\n\n", flush=True)
