"""Shared tables, as their players and spectators see them."""

import asyncio
import re
import time
from concurrent.futures import Executor, Future
from random import Random

import pytest
from textual.widgets import Input

from cardtable.engine.catalogue import game_names
from cardtable.engine.refusal import Refusal
from cardtable.lobby.room import Terms
from cardtable.storage import settings
from cardtable.ui.lobby.messages import SetTable
from tests.decks import play_at_random
from tests.server.clients import until

GOPS, WAR = game_names().index("gops"), game_names().index("war")
PHONE = (44, 20)


def finish(host):
    """Behind the screens' backs, which then skip to the result."""
    play_at_random(host.match, 1)
    for session in host.server.sessions:
        session.app.screen.playback.skipping = True
    host.room.table.changed()


@pytest.mark.parametrize("game", game_names())
async def test_each_takes_turns_from_their_own_seat(host, game):
    clients = await host.pair(game_names().index(game))
    while not {seat for seat, _ in host.match.played} >= {0, 1}:
        await until(lambda: not host.room.table._computers)
        seat = host.match.waiting[0]
        await host.move(clients[seat], ("Ann", "Bob")[seat], host.match.moves(seat)[0])
    assert [host.app(name).screen.table.sight.seat for name in ("Ann", "Bob")] == [0, 1]


async def test_from_the_lobby_to_the_result_by_tapping_a_phone(host):
    ann, bob = await host.join("ann", size=PHONE), await host.join("bob", size=PHONE)
    await bob.click("l Lobby")
    await ann.click("l Lobby")
    await ann.click("No table is open")
    await ann.click("War")
    await ann.sees("High card")
    await ann.click("Set up the table")
    await ann.sees("a friend")
    await ann.click(" Start ")
    await ann.click("Chat")
    await ann.click("Hi!")
    await ann.sees("Ann: Hi!")
    await bob.sees("▸A   War")
    await bob.click("Join")
    await ann.sees("Battle")
    await ann.click("Close")
    await bob.click("Chat(1)")
    await bob.sees("Ann: Hi!")
    await bob.click("People")
    await bob.click("Mute  ]")
    await bob.sees("muted")
    await bob.click("Back")
    await until(lambda: "Say something" in bob.text and "Ann: Hi" not in bob.text)
    await bob.click("Close", -1)  # Not where Back was, which would be a double click.
    finish(host)
    await ann.sees("Another game")
    await bob.click("Another game")
    await bob.sees("Which game")


async def test_a_table_that_opens_later_reaches_the_first_screen(host):
    bob, cy = await host.join("bob"), await host.join("cy")
    await bob.sees("Cy is here")
    cy.press("right")
    await cy.sees("▸ GOPS")
    ann = await host.join("ann")
    await ann.click("Open a table")
    await ann.sees("a friend")
    await ann.click(" Start ")
    await bob.sees("▸ Join ◂ Ann is waiting at Durak")
    await cy.sees(r"\[ Join ] Ann is waiting at Durak")  # Busy with something else.
    bob.press("enter")
    await ann.sees("Trumps")


async def test_an_unlisted_table_needs_its_code(host):
    ann, bob = await host.join("ann"), await host.join("bob")
    await ann.click("Open a table")
    await ann.click("listed")
    await ann.sees("by code only")
    await ann.sees("a friend")
    await ann.click(" Start ")
    code = (await ann.sees(r"Table ([A-Z]{5})"))[1]
    bob.press("l")
    await bob.sees("(?s)Ann.*waiting")
    assert "Join" not in bob.text and code not in bob.text + "".join(host.log)
    with pytest.raises(Refusal):
        host.app("Bob").visitor.attend(code, sit=True)
    bob.press("c", "[b]x", "enter")
    await bob.sees("No table has that code")
    bob.press(*["\x7f"] * 4, code.lower(), "enter")
    await bob.sees("Trumps")


async def test_typing_makes_no_move_even_if_the_game_starts_in_mid_sentence(host):
    ann, bob = await host.join("ann"), await host.join("bob")
    code = await ann.open_table(GOPS)
    ann.press("/", "[red]")
    await ann.sees(r"\[red\]")
    bob.enter_code(code)
    await ann.sees("Bid 1 of")
    await bob.sees("Bid 1 of")  # What is said before he is in would be unread, and no notice.
    ann.channel.change_terminal_size(*PHONE)
    ann.screen.resize(*PHONE[::-1])
    ann.press(" 9 x", "enter", "5", "enter")
    await bob.sees(r"Ann: \[red\] 9 x|Ann: 5")
    await until(lambda: len(host.room.chat.said) == 2)
    assert [said.text for said in host.room.chat.said] == ["[red] 9 x", "5"]
    ann.send(b"\x1b[200~" + b"long " * 38 + b"the end\x1b[201~")
    await until(lambda: "the end" in ann.lines[-2], lambda: ann.text)
    ann.press("enter")
    await until(lambda: "9 x" not in ann.text, lambda: ann.text)
    ann.press("\x1b[5~")
    await ann.sees(r"\[red\] 9 x")
    assert not host.match.played and "9 x" not in "".join(host.log)


async def test_a_letter_that_is_on_its_way_as_the_game_starts_is_kept(host, monkeypatch):
    ann = await host.join("ann")
    await ann.open_table(GOPS)
    ann.press("/", "he")
    await ann.sees(r"he +\n")
    app, really_press = host.app("Ann"), Input._on_key

    async def press_as_it_starts(line, key):
        if not host.room.table:
            app.attendance.start()
            for _ in range(50):
                await asyncio.sleep(0)
        await really_press(line, key)

    monkeypatch.setattr(Input, "_on_key", press_as_it_starts)
    ann.press("llo", "enter")
    await until(lambda: host.room.chat.said)
    await ann.sees("Bid 1 of")
    assert [said.text for said in host.room.chat.said] == ["hello"]


async def test_waiting_for_someone_who_is_slow_cramped_idle_and_gone(host):
    skipped = []
    host.lobby.clock = lambda: time.monotonic() + sum(skipped)

    def skip(seconds):
        skipped.append(seconds)
        host.lobby.tick(host.room)

    ann, bob = await host.pair(GOPS)
    await until(lambda: "Your move" in ann.title and "Your move" in bob.title)
    await host.move(ann, "Ann")
    await until(lambda: "Your move" not in ann.title)
    skip(60)
    await ann.sees(r"Bob +\(1:\d\d")
    bells = bob.raw.count(b"\x07")
    ann.press("n")
    await bob.sees("Ann is waiting for you at GOPS")
    await until(lambda: bob.raw.count(b"\x07") == bells + 1)

    bob.channel.change_terminal_size(30, 10)
    await ann.sees("Bob, whose window is too small")
    bob.channel.change_terminal_size(80, 24)
    await ann.sees("Waiting for Bob to bid")

    skip(180)
    await ann.sees("Bob is idle. Press x")
    ann.press("x")
    await bob.sees("Any key takes your seat back")
    await until(lambda: len(host.match.played) == 3)
    await host.move(ann, "Ann")
    await until(lambda: len(host.match.played) == 5)
    bob.press("enter")
    await bob.sees("You have your seat back. A computer made 3")
    await host.move(ann, "Ann")
    await until(lambda: host.match.waiting == (0, 1))
    bob.drop()
    await ann.sees("Bob has gone")
    ann.press("x")
    await ann.sees(r"Bob.has.\d+.s.more.to.come.back")
    await host.move(ann, "Ann")
    assert len(host.match.played) == 7
    await host.join("bob", first="You missed 1 move")
    await ann.sees("Bob is back")


async def test_a_spectator_gets_no_seed_and_a_rematch_reaches_the_lobby(host, home):
    ann, bob = await host.pair(WAR)
    cy = await host.join("cy")
    cy.press("l")
    await cy.click("Watch")
    await cy.sees("Watching War")
    await ann.sees("Cy watching")
    finish(host)
    await cy.sees("Replay")
    assert not re.search("Rematch|Review|Share|Another game", cy.text)
    cy.press("v", "right", "?")
    await cy.sees("How to play")
    assert b"secret-seed" not in cy.raw

    first = host.match
    await bob.sees("Rematch")
    bob.press("esc")
    await bob.sees("Choose a game")
    await ann.click("Rematch")
    await bob.sees("Ann asks for a rematch")
    await bob.click("Return")
    await bob.sees("Ann said yes")
    bob.press("r")
    await ann.sees("lip the next card")
    await host.written()
    kept = list(host.folder.glob("players/*/finished/*.txt"))
    assert [path.read_text() for path in kept] == [first.to_text()] * 2 and not home.exists()


async def test_a_guest_comes_back_with_their_private_code_and_gives_up_the_seat(host):
    ann, bob = await host.pair(GOPS, key=None)
    code = (await bob.sees(r"come back with: ([A-Z-]{14})"))[1]
    bob.drop()
    await host.logs("Bob went")
    twin, bob = await host.join("bob", key=None), await host.join("bob", key=None)
    for client in (twin, bob):
        client.enter_code(code)
        await client.sees("Bob, choose your bid")
    assert code[:4] not in "".join(host.log) and code.encode() not in ann.raw
    bob.press("esc")
    await bob.sees("Resign")
    bob.press("\x1b[3~")
    await bob.sees("for good")
    assert not host.room.table.level(1)
    bob.press("\x1b[3~")
    await twin.sees("no longer at that table")
    await ann.sees("A computer plays for Bob")
    await until(lambda: host.match.waiting == (0,))


async def test_settings_are_each_players_own_and_kept(host):
    ann, _ = await host.join("ann"), await host.join("bob")
    ann.press("l", "o")
    await ann.click("felt")
    await ann.sees("midnight")
    ann.send(b"\x03")
    await ann.ended()
    await host.written()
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
    await ann.sees("Waiting for Robo")


@pytest.mark.parametrize("game", game_names())
async def test_the_changes_that_are_sent_add_up_to_the_picture(host, game, monkeypatch):
    monkeypatch.setitem(settings.SPEEDS, "normal", 0.3)
    ann, luck = await host.join("ann"), Random(game)
    ann.press(*["right"] * game_names().index(game), "enter")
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


async def test_an_exception_in_the_review_costs_only_that_review(host, monkeypatch):
    def planted(*given):
        raise RuntimeError("planted")

    monkeypatch.setattr("cardtable.coach.background._assess_some", planted)
    ann, bob = await host.pair(GOPS)
    finish(host)
    await ann.click("Review")
    await ann.sees("The coach can't look at this game")
    await bob.sees("Rematch")


async def test_a_host_who_only_watches_chooses_who_sits_out_of_the_next_game(host):
    ann = await host.join("ann")
    host.app("Ann").post_message(SetTable("gops", ["", ""], {}, Terms(), sit=False))
    code = (await ann.sees(r"Table ([A-Z]{5})"))[1]
    friends = [await host.join(name, command=code, first="Chat") for name in ("bob", "cy", "dee")]
    await ann.sees("Watching GOPS")
    finish(host)
    await ann.click("Another game")
    await ann.sees("Set up the table")
    host.app("Ann").post_message(SetTable("war", [""], {}, Terms()))
    await ann.sees("2 seats for 3 people")
    assert host.room.over
    await ann.click("Cy sits out")
    await friends[1].sees("You sit out this game of War")
    await ann.sees("Watching: Ann and Cy")
    ann.press("s")
    await until(lambda: host.room.table)
    assert [seat.name for seat in host.match.header.seats] == ["Bob", "Dee"]


@pytest.mark.parametrize(("game", "seats"), [(GOPS, 3), (WAR, 2)])
async def test_the_same_game_again_has_a_seat_for_a_latecomer_if_it_can(host, game, seats):
    ann, bob = await host.pair(game)
    await host.join("cy", command=host.room.code, first="Watching")
    finish(host)
    await ann.click("Another game")
    await ann.sees("Set up the table")
    ann.press("enter")
    await ann.sees("the next game")
    ann.press("enter")
    await until(lambda: not host.room.table)
    assert len(host.room.seating.places) == seats
    await bob.sees("Ann has chosen")


async def test_on_arrival_your_move_comes_first_and_every_such_table_is_named(host):
    ann, bob = await host.join("ann"), await host.join("bob")
    for game in ("gops", "war"):
        table = host.app("Ann").visitor.open(game, [""], {}, Terms(slow=True))
        host.app("Bob").visitor.enter(table.code).close(on_purpose=True)
        table.close(on_purpose=True)
    host.app("Bob").visitor.open("duo", [""], {}, Terms())
    ann.drop()
    ann = await host.join("ann")
    await ann.sees("It is your move at GOPS with Bob and at War with Bob")
    await ann.sees("▸ Return ◂ It is your move at GOPS")
    cy = await host.join("cy")
    await cy.sees("▸ Join ◂ Bob is waiting at Duo")
    assert "Play with friends" not in bob.text + cy.text


async def test_a_private_code_is_never_beside_the_invitation(host):
    ann = await host.join("ann", key=None)
    await ann.open_table()
    await ann.sees("(?s)Send your friends.*Waiting for friends")
    code = str(host.app("Ann").visitor.player.private_code)
    assert code not in ann.text
    ann.press("p", "down", "enter", "down", "enter")
    await ann.sees(f"(?s)PRIVATE.*{code}")
