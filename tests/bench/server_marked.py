"""`cardtable serve`, with a mark in the output once each key's effect has been painted.

Without it, a client could not tell the frame that answers its key from one of an animation.
With PROFILE=FILE in the environment, it profiles itself from SIGUSR1 to SIGUSR2.
"""

import cProfile
import os
import signal
import time

MARK = rb"\x1b_(\d) (\d+)\x1b\\"
"""Whether the game is over, and how many moves it has had."""


def main():
    from textual import events

    from cardtable.cli import main as cardtable
    from cardtable.server.session import Session
    from cardtable.ui.input import InputQueue

    deliver, flush, unmarked = InputQueue.deliver, Session._flush, set()

    def mark(app):
        over, step = getattr(app.screen, "over", False), getattr(app.screen, "step", 0)
        app.send(f"\x1b_{over:d} {step}\x1b\\")

    async def deliver_and_mark(queue, page, event):
        await deliver(queue, page, event)
        if isinstance(event, events.Key):
            unmarked.add(page.app)
            page.app.send("")

    def mark_and_flush(session):
        """In the frame's own packet if it can be, or measuring would add a tenth to the work."""
        app, share = session.app, session._connection.share
        if app in unmarked:
            unmarked.remove(app)
            screen = app.screen
            undrawn = screen._layout_required or screen._repaint_required or screen._dirty_widgets
            if undrawn or share in share.turns:
                screen.call_later(app.call_after_refresh, mark, app)
            else:
                mark(app)
        flush(session)

    InputQueue.deliver, Session._flush = deliver_and_mark, mark_and_flush
    if path := os.environ.get("PROFILE"):
        profile = cProfile.Profile(time.thread_time)
        signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
        signal.signal(signal.SIGUSR2, lambda *_: profile.dump_stats(path))
    cardtable()


if __name__ == "__main__":
    main()
