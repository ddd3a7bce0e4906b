"""The server's own full collections."""

import subprocess
import sys

LITTER = """
import asyncio, gc, sys
from cardtable.ssh.gc_policy import GcPolicy, Load

Load.level = float(sys.argv[1])

async def main():
    GcPolicy().start()
    most = start = sys.getallocatedblocks()
    for _ in range(30):
        # Rings that last long enough to grow old, as a closed app has.
        rings = [[] for _ in range(start // 2)]
        for ring in rings:
            ring.append(ring)
        gc.collect(1)
        await asyncio.sleep(0)
        most = max(most, sys.getallocatedblocks())
    print(most / start)

asyncio.run(main())
"""


def test_old_garbage_is_collected_as_memory_grows_and_later_when_busy():
    idle, busy = (float(subprocess.check_output([sys.executable, "-c", LITTER, n])) for n in "01")
    assert idle < 4 and idle + 0.5 < busy < 6
