"""Settings, set-ups and names."""

import json

import pytest

from cardtable.engine.catalogue import find, game_names
from cardtable.engine.seats import Seat, read_seat
from cardtable.storage import files, names
from cardtable.storage.home import Home
from cardtable.storage.settings import CHOICES
from cardtable.storage.setup import Setup, recall
from cardtable.storage.writer import finish as flush


def stored(home, text):
    files.replace(home / "settings.json", text.encode())
    return Home(home).settings


@pytest.mark.parametrize(
    "data",
    [b"{", b"[]", b'{"format": "x"}', b'{"format": 2}', b"\xff\x00", b"[" * 9999],
    ids=range(6),
)
def test_damaged_settings_are_reported_and_kept(data, home):
    files.replace(home / "settings.json", data)
    settings = Home(home).settings
    assert "settings.json" in settings.damage and settings.choice("theme") == "felt"
    settings.put("speed", "fast")
    flush()
    assert [path.read_bytes() for path in home.glob("*unread*")] == [data]
    assert Home(home).settings.choice("speed") == "fast"


def test_settings_of_format_1_load_for_ever_even_from_notepad(home):
    text = """{"format": 1, "theme": "Light", "deck": "four-colour", "speed": "slow",
    "symbols": "ascii", "setup gops": {"seats": [{"name": "bot"}, {"level": "expert"}],
    "options": {"psych": true, "rounds": 3}, "open-hands": true, "hints": null},
    "setup duo": {"seats": 3}}"""
    files.replace(home / "settings.json", text.replace("\n", "\r\n").encode("utf-16"))
    settings = Home(home).settings
    assert [settings.choice(key) for key in ("theme", "speed")] == ["light", "slow"]
    setup = recall(settings, find("gops"), "Ann")
    assert setup[1:5] == ((("bot", ""), ("", "expert")), {"psych": True, "rounds": 3}, True, None)
    broken = recall(settings, find("duo"), "Ann")
    assert broken.seats[0].name == "Ann" and "seats can't be '3'" in broken.damage


def test_two_copies_keep_each_others_settings(home):
    one, other = Home(home).settings, Home(home).settings
    one.put("speed", "fast")
    other.put("theme", "light")
    flush()
    assert [Home(home).settings.choice(key) for key in ("speed", "theme")] == ["fast", "light"]


@pytest.mark.parametrize("version", ["1", '"1"', "1.0", '" 1.0"'])
def test_numbers_and_switches_are_read_however_they_are_spelled(version, home):
    setup = """{"seats": ["Ann", {"name": 7, "level": null}], "options": {"Rounds": 3.0},
    "open-hands": "false"}"""
    settings = stored(home, f'{{"format": {version}, "Deck": "Four color", "setup gops": {setup}}}')
    assert not settings.damage and settings.choice("deck") == "four-colour"
    expected = Setup("gops", (Seat("Ann"), Seat("7")), {"rounds": 3})
    assert recall(settings, find("gops"), "You") == expected


def test_each_fault_is_named_and_costs_no_other_setting(home):
    assert "newer version" in stored(home, '{"format": "2"}').damage
    assert "format must be 1, not 'one'" in stored(home, '{"format": "one"}').damage
    text = '{"theme": "pink", "speed": "fast", "setup gops": {"options": {"rounds": 2.5}}}'
    settings = stored(home, text)
    assert "theme can't be 'pink'" in settings.damage and settings.choice("speed") == "fast"
    assert "rounds can't be '2.5'" in recall(settings, find("gops"), "You").damage


def test_a_later_theme_is_kept_where_the_first_release_does_not_look(home, monkeypatch):
    monkeypatch.setitem(CHOICES, "theme", (*CHOICES["theme"], "later"))
    stored(home, '{"theme": "light"}').put("theme", "later")
    flush()
    values = json.loads((home / "settings.json").read_text())
    assert "theme" not in values and Home(home).settings.choice("theme") == "later"
    assert stored(home, json.dumps({**values, "theme": "claret"})).choice("theme") == "claret"


@pytest.mark.parametrize(
    ("game", "before", "options", "people", "after", "kept"),
    [
        ("memory", "Ann bot:easy", {"ranks": 3}, "Cy Di", "Cy Di", True),
        ("memory", "Ann", {}, "Cy", "Cy", True),
        ("durak", "bot:easy Ann bot:expert", {}, "Cy", "bot:easy Cy bot:expert", True),
        ("durak", "Ann bot bot bot:easy", {}, "Cy Di", "Cy Di bot:normal bot:easy", True),
        ("gops", "Ann Bob Eve bot", {}, "Cy Di", "Cy Di bot:normal", True),
        ("gops", "Ann Bob", {"swops": True}, "Cy", "Cy bot:normal", True),
        ("gops", "Ann Bob", {"swops": True}, "Cy Di Ed", "Cy Di Ed", False),
        ("war", "Ann bot", {}, "Cy Di Ed", "Cy Di", True),
    ],
)
def test_a_set_up_fits_other_people(game, before, options, people, after, kept):
    setup = Setup(game, tuple(map(read_seat, before.split())), options).for_people(people.split())
    assert " ".join(map(str, setup.seats)) == after
    assert setup.options == (options if kept else {})


@pytest.mark.parametrize("game", game_names())
def test_every_named_game_is_remembered_whole(game, home):
    rules, settings = find(game), Home(home).settings
    setup = recall(settings, rules, "Ann")._replace(quick_passes=True).at_level("easy")
    for preset in (*rules.presets, *rules.presets[:1]):
        setup = setup.with_preset(preset)
        assert setup.preset() == preset and len(setup.deal().header.seats) == preset.players
        assert setup.featured() == preset.options
        setup.remember(settings)
        assert recall(settings, rules, "You") == setup
    setup.remember(settings)
    flush()
    assert recall(Home(home).settings, rules, "You") == setup
    known = {option.name for option in rules.declared if not option.quiet}
    assert known >= settings.get(f"setup {game}")["options"].keys()


def test_names_are_kept_for_every_game_and_offered_again(home):
    settings = stored(home, '{"name": 5, "company": ["Ann"], "names": "Zoe"}')
    assert (names.own_name(settings), names.company(settings)) == ("", [])
    for table in (["Ann", "Player 2"], ["You", "bot"], ["Bob", "ANN", "bot"]):
        names.remember(settings, [*map(read_seat, table)])
    flush()
    settings = Home(home).settings
    assert (names.own_name(settings), names.company(settings)) == ("You", ["Bob", "ANN"])
    assert names.used_before(settings, ["zoe", "Cy"]) == ["Bob", "ANN", "Zoe", "Cy"]
