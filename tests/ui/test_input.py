"""The queue that keys wait in."""

from textual import events

from cardtable.ui.input import InputQueue


async def test_a_held_arrow_builds_no_backlog_but_keys_typed_ahead_all_count():
    def kept(key, seconds_apart):
        queue = InputQueue(None, None)
        for at in range(50):
            event = events.Key(key, None)
            event.time = at * seconds_apart
            queue.put(event)
        count = len(queue._waiting)
        queue.stop()
        return count

    assert [kept("down", 1 / 30), kept("down", 0.0001), kept("a", 1 / 30)] == [4, 50, 50]
