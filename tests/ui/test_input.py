"""The queue that keys wait in."""

from textual import events

from cardtable.ui.input import InputQueue
from tests.pilot import playing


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


async def test_a_change_that_is_interposed_comes_before_keys_typed_ahead():
    async with playing() as player:
        queue, done = player.app.input, []

        async def deliver(page, key):
            done.append(key.key)
            if key.key == "a":
                queue.interpose(lambda: done.append("change"))

        queue.deliver = deliver
        await player.press("a", "b")
        assert done == ["a", "change", "b"]


async def test_two_notices_that_come_together_are_read_as_two_sentences(monkeypatch):
    monkeypatch.setattr("cardtable.ui.app.monotonic", lambda: 0.0)
    async with playing() as player:
        for notice in ("Ann is waiting", "Bob is back.", "Cy has gone."):
            player.app.notify(notice)
        await player.until("Cy has gone")
        assert "Ann is waiting. Bob is back. Cy has gone." in player.text


async def test_a_notice_that_comes_while_quitting_is_no_crash():
    async with playing() as player:
        app = player.app
        app.notice = "Ann has gone."
        app.screen.call_later(app.exit)
        app.screen.call_later(app.screen.show_notice)
        await player.until(lambda: not app.is_running)
    assert app.crash is None


async def test_input_that_is_still_queued_is_dropped_on_quitting():
    async with playing() as player:
        queue, delivered = player.app.input, []

        async def deliver(page, key):
            delivered.append(key.key)
            player.app.exit()

        queue.deliver = deliver
        for keys in ("abc", "d"):
            for key in keys:
                queue.put(events.Key(key, key))
            await queue.handled()
    assert delivered == ["a"]


async def test_a_field_stays_and_takes_letters_while_a_phones_keyboard_shrinks_the_window():
    async with playing(size=(46, 40)) as player:
        await player.press("enter")
        await player.until("your name")
        await player.pilot.resize_terminal(46, 12)
        await player.press(*"quin")
        await player.until("quin")
        await player.press("tab")
        await player.until("too small")
