"""Shared tables, as their players and spectators see them."""

import asyncio
import re
from concurrent.futures import Executor, Future
from random import Random

import pytest

from cardtable.engine.refusal import Refusal
from cardtable.games import GAMES
from cardtable.storage import settings
from tests.pilot import flush
from tests.ssh.clients import until

GOPS, WAR = GAMES.index("gops"), GAMES.index("war")


async def watching(host, name="cy"):
    client = await host.join(name)
    client.press("l")
    await client.click("Watch")
    await client.sees("Waiting for|Review|Replay")
    return client


async def finished_war(host):
    ann, bob = await host.pair(WAR)
    for client in (ann, bob):
        await client.click("Skip to the end")
    for client in (ann, bob):
        await client.sees("Rematch")
    return ann, bob


@pytest.mark.parametrize("game", GAMES)
async def test_each_takes_turns_from_their_own_seat(host, game):
    clients = await host.pair(GAMES.index(game))
    match = host.match
    while len(match.played) < 4 or not {seat for seat, _ in match.played} >= {0, 1}:
        await until(lambda: match.waiting[-1] < 2)
        seat, name = match.waiting[0], ("Ann", "Bob")[match.waiting[0]]
        screen = host.app(name).screen
        await until(lambda screen=screen: screen.step == len(match.played))
        screen.table.point_at(match.moves(seat)[0])
        await host.move(clients[seat], name)
    for seat, name in enumerate(("Ann", "Bob")):
        screen = host.app(name).screen
        assert screen.table.sight.seat == seat and not screen.access.may_undo
        with pytest.raises(Refusal, match="not your seat"):
            screen.access.sight(0, 1 - seat)


async def test_the_lobby_by_mouse(host):
    ann, bob = await host.join("ann"), await host.join("bob")
    await bob.click("Lobby (l)")
    await bob.sees("Here now: 2")
    await ann.click("Open a table")
    await ann.click("[ Start ]")
    await bob.sees("waiting for Durak")
    await bob.click("Join")
    for client in (ann, bob):
        await client.sees("Trumps")
    await host.logs("Durak table [A-Z]{5} started: Ann and Bob")


async def test_an_unlisted_table_needs_its_code(host):
    ann, bob = await host.join("ann"), await host.join("bob")
    await ann.click("Open a table")
    await ann.click("listed")
    await ann.sees("by code only")
    await ann.click("[ Start ]")
    code = (await ann.sees(r"Table ([A-Z]{5})"))[1]
    bob.press("l")
    await bob.sees("waiting for Durak")
    assert "Join" not in bob.text and code not in bob.text + "".join(host.log)
    with pytest.raises(Refusal):
        host.app("Bob").visitor.attend(code, sit=True)
    bob.press("c", code.lower(), "enter")
    await bob.sees("Trumps")


async def test_gops_bids_are_made_at_once_and_a_bell_tells_of_the_next(host):
    ann, bob = await host.pair(GOPS)
    await until(lambda: "Your move" in ann.title and "Your move" in bob.title)
    await host.move(bob, "Bob")
    await until(lambda: "Your move" not in bob.title)
    await ann.sees("bid laid")
    bells = bob.raw.count(b"\x07")
    await host.move(ann, "Ann")
    await until(lambda: "Your move" in bob.title and bob.raw.count(b"\x07") == bells + 1)


async def test_a_rematch_starts_when_all_agree_and_each_has_the_result(host, home):
    ann, bob = await finished_war(host)
    first = host.match
    ann.press("r")
    await ann.sees("Waiting for Bob to agree")
    await bob.sees("Ann said yes")
    assert host.match is first
    bob.press("r")
    await ann.sees("flip the next card")
    flush()
    kept = list(host.folder.glob("players/*/finished/*.txt"))
    assert [path.read_text() for path in kept] == [first.to_text()] * 2 and not home.exists()
    cy = await host.join("cy")
    cy.press("s", "s")
    await cy.sees("No finished games")


async def test_a_spectator_gets_no_hand_or_seed_even_from_the_replay(host):
    ann, _ = await finished_war(host)
    cy = await watching(host)
    for client in (ann, cy):
        client.press("v", "space", "right")
        await client.sees("Move 2 of")
    assert "secret-seed" in ann.text and b"secret-seed" not in cy.raw
    assert "Rematch" not in cy.raw.decode()


async def test_whoever_drops_keeps_their_seat_until_a_computer_is_given_it(hosting):
    host = await hosting(away_time=1)
    ann, bob = await host.pair(GOPS)
    bob.drop()
    await ann.sees("Bob has gone")
    await host.move(ann, "Ann")
    await ann.sees("Press x to let a computer play")
    assert len(host.match.played) == 1
    ann.press("x")
    await ann.sees("Bid 2 of 13")
    await host.join("bob", first="Bid 2 of 13")
    await ann.sees("Bob is back")
    assert host.room.table.level(1) == ""


async def test_a_seat_is_not_handed_over_early(host):
    ann, bob = await host.pair(GOPS)
    bob.drop()
    await ann.sees("Bob has gone")
    ann.press("x")
    await ann.sees(r"Bob has \d+ s more to come back")
    assert host.room.table.level(1) == ""


async def test_a_guest_comes_back_with_their_private_code(host):
    ann, bob = await host.pair(GOPS, key=None)
    code = (await bob.sees(r"brings you back: ([A-Z-]{14})"))[1]
    bob.press("enter")
    await bob.sees("choose your bid")
    bob.drop()
    await host.logs("Bob went")
    bob = await host.join("bob", key=None)
    bob.enter_code(code)
    await bob.sees("Bob, choose your bid")
    assert code[:4] not in "".join(host.log) and code.encode() not in ann.raw


async def test_giving_up_a_seat_lets_a_computer_play_on(host):
    ann, bob = await host.pair(GOPS)
    await bob.sees("choose your bid")
    bob.press("esc")
    await bob.sees("Give up seat")
    bob.press("x", "x")
    await ann.sees("A computer plays for Bob")
    await ann.sees("bid laid")


async def test_settings_are_each_players_own_and_kept(host):
    ann, _ = await host.join("ann"), await host.join("bob")
    ann.press("o")
    await ann.click("felt")
    await ann.sees("midnight")
    ann.send(b"\x03")
    await ann.ended()
    flush()
    await host.join("ann")
    themes = [host.app(name).home.settings.choice("theme") for name in ("Ann", "Bob")]
    assert themes == ["midnight", "felt"]


async def test_a_thinking_computer_holds_up_no_keys(hosting):
    class Stuck(Executor):
        thoughts = []

        def submit(self, work, *given):
            self.thoughts.append(Future())
            return self.thoughts[-1]

    host = await hosting(pool=Stuck())
    ann = await host.join("ann")
    await ann.open_table(GOPS)
    ann.press("f")
    await until(lambda: Stuck.thoughts)
    await host.move(ann, "Ann")
    await ann.sees("Waiting for Computer")


async def test_a_restart_keeps_tables_and_reports_a_damaged_one(hosting):
    first = await hosting()
    ann, _ = await first.pair(GOPS)
    await first.move(ann, "Ann")
    record = first.match.to_text()
    await first.stop()
    damaged = first.folder / "tables/BBBBB.json"
    damaged.write_text('{"format": 1, "record": "1 bid 9S')

    second = await hosting()
    await second.join("ann", key=first.keys["ann"], first="laid")
    assert second.match.to_text() == record and second.server.keys == first.server.keys
    assert damaged.exists() and re.search("BBBBB.json: it is damaged", second.log[0])


async def test_a_table_of_format_1_loads_for_ever(hosting, tmp_path):
    (tmp_path / "server/tables").mkdir(parents=True)
    (tmp_path / "server/tables/BCDFG.json").write_text("""{
        "format": 1, "game": "gops", "options": {"cards": 3}, "listed": true, "hints": false,
        "places": [
            {"level": "", "player": "key-1", "name": "Ann", "parked": false, "given_up": false},
            {"level": "", "player": "key-2", "name": "Bob", "parked": true, "given_up": true}],
        "used": 9999999999, "stand-ins": {"1": "normal"},
        "results": [[[1, 2], [4, 2], "Most points when the cards ran out"]],
        "record":
        "cardtable 1\\ngame gops\\nseat Ann\\nseat Bob\\noption cards 3\\nseed x\\n2 bid 3C"
    }""")
    host = await hosting()
    table = host.lobby.unshelve(host.room).table
    assert (host.room.seating.seat_of("key-1"), host.match.waiting, table.level(1)) == (
        0,
        (0,),
        "normal",
    )
    assert [result.outcome.scores for result in host.room.results] == [(4, 2)]


@pytest.mark.parametrize("game", GAMES)
async def test_the_changes_that_are_sent_add_up_to_the_picture(host, game, monkeypatch):
    monkeypatch.setitem(settings.SPEEDS, "normal", 0.3)
    ann, luck = await host.join("ann"), Random(game)
    ann.press(*["right"] * GAMES.index(game), "enter", "enter")
    await ann.sees("Esc Back")
    app = host.app("Ann")
    screen = app.screen
    for beat in range(40):
        ann.press(*luck.choices(["enter", "right", "up", "space", "u"], k=3))
        if beat == 10:
            app.notify("A toast comes and goes", timeout=0.1)
        if beat == 25:
            ann.press("?", "q")
        await asyncio.sleep(0.01)
    await until(
        lambda: ann.lines[1:-1] == list(map("".join, screen.table.board.chars)), lambda: ann.text
    )
