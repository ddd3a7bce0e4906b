"""`cardtable serve`, with a mark in the output once each key's effect has been painted.

Without it, a client could not tell the frame that answers its key from one of an animation.
"""

import warnings

MARK = rb"\x1b_(\d) (\d+)\x1b\\"
"""Whether the game is over, and how many moves it has had."""


def main():
    warnings.simplefilter("ignore")
    from textual import events

    from cardtable.cli import main as cardtable
    from cardtable.ssh.app import RemoteApp

    handle = RemoteApp.on_event

    def mark(app):
        over, step = getattr(app.screen, "over", False), getattr(app.screen, "step", 0)
        app.send(f"\x1b_{over:d} {step}\x1b\\")

    async def on_event(app, event):
        typed = isinstance(event, events.Key) and not event.is_forwarded
        await handle(app, event)
        if typed:
            # Behind the frame, whether the screen sends it itself or through Textual.
            app.screen.call_later(app.call_after_refresh, mark, app)

    RemoteApp.on_event = on_event
    cardtable()


if __name__ == "__main__":
    main()
