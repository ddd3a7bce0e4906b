"""Each private name of Textual's that cardtable relies on still means what it did."""

import re
import sys
from pathlib import Path

from textual import events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.filter import ANSIToTruecolor

import cardtable
from cardtable.ui.terminal import private


def test_only_one_module_imports_them():
    sources = Path(cardtable.__file__).parent.rglob("*.py")
    users = [path.name for path in sources if re.search(r"textual\._", path.read_text("utf-8"))]
    assert users == ["private.py"]


def test_what_is_overridden_or_set_exists(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    app = App()
    used = re.findall(r"(?:self\.|def )(_[a-z]\w+)", Path(private.__file__).read_text("utf-8"))
    assert {name for name in used if not hasattr(app, name)} == {"_frame", "_runs"}
    assert isinstance(app._filters[0], ANSIToTruecolor) and len(app._filters) == 2


async def test_the_driver_writes_to_the_file_that_is_replaced(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *handler: None)
    assert LinuxDriver(App())._file is sys.__stderr__


def test_the_parser_gives_keys_and_its_cache_is_cleared():
    (key,) = private.new_parser().feed("\x1b[97u")
    assert isinstance(key, events.Key) and key.key == "a"
    caches = XTermParser._parse_extended_key, StylesCache.get_inner_outer
    assert caches[0].cache_info().currsize
    private.forget_closed_apps()
    assert [cache.cache_info().currsize for cache in caches] == [0, 0]
