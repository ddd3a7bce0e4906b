"""Each private name of Textual's that cardtable relies on still means what it did."""

import inspect
import re
import sys
from pathlib import Path

import pytest
import textual
from textual import timer
from textual._styles_cache import StylesCache
from textual.app import App
from textual.color import Color
from textual.drivers.linux_driver import LinuxDriver
from textual.screen import Screen
from textual.widget import MountError

import cardtable
from cardtable.ui.terminal import private
from tests.pilot import playing


def test_only_one_module_imports_them():
    sources = Path(cardtable.__file__).parent.rglob("*.py")
    users = [path.name for path in sources if re.search(r"textual\._", path.read_text("utf-8"))]
    assert users == ["private.py"]


def test_what_is_overridden_or_set_exists():
    app, own = App(), {"_text", "_runs", "_pressed", "_under", "_slipped", "_encode", "_reader"}
    own |= {"_screen", "_update"}
    used = re.findall(r"(?:self\.|def )(_[a-z]\w+)", Path(private.__file__).read_text("utf-8"))
    assert {name for name in used if not hasattr(app, name)} == own


async def test_a_layout_waits_for_messages_and_not_for_a_timer(monkeypatch):
    assert set(re.findall(r"\._update_timer\.(\w+)", inspect.getsource(Screen))) == {
        "resume",
        "pause",
    }
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 1000)
    async with playing() as player:
        screen, layouts = player.screen, []
        bar = screen.title_bar
        screen.screen_layout_refresh_signal.subscribe(screen, layouts.append, immediate=True)

        async def grow():
            bar.styles.height = 3

        bar.styles.height = 2
        screen.key_bar.call_later(bar.call_later, screen.key_bar.call_later, grow)
        await player.until(lambda: bar.size.height == 3)
        assert len(layouts) == 1


async def test_a_fault_in_a_repaint_is_a_crash_even_if_it_is_a_refused_mount(monkeypatch):
    def refuse():
        raise MountError

    with pytest.raises(MountError):
        async with playing() as player:
            monkeypatch.setattr(player.screen, "_compositor_refresh", refuse)
            player.screen.refresh()
            await player.until(lambda: player.app.crash)


async def test_nothing_is_painted_in_the_middle_of_a_batch(monkeypatch):
    async with playing() as player:
        app = player.app
        monkeypatch.setattr(type(app._driver), "is_headless", False)
        with app.batch_update():
            assert not private.Frames.paint(app, iter(()))
        assert private.Frames.paint(app, iter(()))


def test_what_is_replaced_on_windows_is_still_what_textual_uses():
    assert "await sleep(" in inspect.getsource(timer.Timer) and timer.sleep
    windows = Path(textual.__file__).with_name("drivers").joinpath("win32.py").read_text("utf-8")
    assert "parser = XTermParser(debug=" in windows
    assert set(re.findall(r"\bparser\.(\w+)", windows)) == {"feed", "tick"}
    reader = private._WindowsReader(debug=False)
    assert [key.key for key in reader.feed("\x1bя") + reader.tick()] == ["escape", "я"]


async def test_the_driver_writes_to_the_file_that_is_replaced(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *handler: None)
    assert LinuxDriver(App())._file is sys.__stderr__


def test_the_cache_is_cleared_and_failing_to_never_raises(monkeypatch):
    StylesCache().get_inner_outer(Color(0, 0, 0), Color(1, 1, 1))
    private.forget_closed_apps()
    assert StylesCache.get_inner_outer.cache_info().currsize == 0
    monkeypatch.delattr(StylesCache, "get_inner_outer")
    private.forget_closed_apps()
    monkeypatch.setitem(sys.modules, "textual._styles_cache", None)
    private.forget_closed_apps()
