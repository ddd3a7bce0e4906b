"""The server's own full collections."""

import subprocess
import sys

LITTER = """
import asyncio, gc, sys
from cardtable.server.gc_policy import GcPolicy, Load

Load.level, connections = float(sys.argv[1]), [None] * int(sys.argv[2])

async def main():
    GcPolicy(connections).start()
    most = start = sys.getallocatedblocks()
    for _ in range(30):
        # Rings that last long enough to grow old, as a closed app has.
        rings = [[] for _ in range(start // 2)]
        for ring in rings:
            ring.append(ring)
        await asyncio.sleep(0)
        most = max(most, sys.getallocatedblocks())
    print(most / start)

asyncio.run(main())
"""


def growth(load, connections):
    return float(subprocess.check_output([sys.executable, "-c", LITTER, load, connections]))


def test_old_garbage_is_collected_as_memory_grows_and_later_when_busy_or_full():
    idle, busy, full = growth("0", "0"), growth("1", "0"), growth("0", "20")
    assert idle < 4 and idle + 0.5 < busy < 6 and idle + 1 < full < 12
