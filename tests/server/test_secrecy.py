"""A whole game night between stock ssh clients, and every byte that each was sent."""

import re

import pyte

from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import find, game_names
from tests import terminal
from tests.decks import cards_in, positions
from tests.emulator import Screen
from tests.server.clients import COLOURS, pasted, until, write_key

FACE = re.compile(r"(?:10|[2-9JQKA])[♠♥♣♦]")
NAMES = ("Ann", "Bob", "Cy", "Dee")


class Tap:
    """Finds cards in the bytes themselves, and in each frame: a frame may change half a card."""

    def __init__(self, client):
        self.client, self.cards, self._read = client, set(), client.raw.rfind(b"\x1b[0m")
        self._screen = Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)

    def catch_up(self):
        self.client.catch_up()
        *frames, rest = self.client.raw[self._read :].split(b"\x1b[0m")
        self._read = len(self.client.raw) - len(rest)
        for frame in (COLOURS.sub(b"", frame) for frame in frames):
            self._stream.feed(frame)
            rows = [self._screen.buffer[y] for y in self._screen.dirty]
            self._screen.dirty.clear()
            texts = ["".join(row[x].data for x in range(80)) for row in rows]
            texts.append(frame.decode())
            self.cards.update(FACE.findall("\n".join(texts)))
        return self.cards


def may_know(match, seat):
    """By the rules, and not by a Sight. At the end the players see what the durak was left with."""
    every = positions(match)
    trump = getattr(every[0], "trump", ())
    if match.header.game == "gops":
        # A bid is open once the last of its round is in, and so is the next prize.
        size = len(match.header.seats)
        bids = match.played[: len(match.played) // size * size]
        prizes = [event.cards for step in range(len(every)) for event in match.events_of(step)]
        known = [bids, [card for card in cards_in(prizes) if card.suit == "D"]]
    else:
        known = [match.played, trump, getattr(every[0], "discards", ())]
    if seat is not None:
        known += [position.hands[seat] for position in every]
        known += [every[-1].hands] if match.outcome and match.outcome.loser else []
    return {card.face for card in cards_in(known)}


async def choose(client, field, value):
    """Click a field of the form until it has this value."""
    while True:
        shown = (await client.sees(rf"{field} +◂ *(.+?) *▸"))[1]
        if shown == value:
            return
        await client.click(re.search(rf"{field} +◂.+?▸", client.text)[0], offset=-1)
        await until(lambda shown=shown: not re.search(rf"{field} +◂ *{shown} *▸", client.text))


async def play(host, taps, moves=10_000):
    """Each makes the move that their cursor offers. No byte may show what they can't know."""
    match = host.match
    seats = dict.fromkeys(NAMES) | {seat.name: at for at, seat in enumerate(match.header.seats)}
    for _ in range(moves):
        await until(lambda: not host.room.table._computers)
        for name, tap in taps.items():
            assert tap.catch_up() <= may_know(match, seats[name]), name
        if match.outcome:
            break
        name = match.header.seats[match.waiting[0]].name
        await host.move(taps[name].client, name)
    for name, tap in taps.items():
        await tap.client.sees("Tonight" if match.outcome else "Chat")
        assert await until(tap.catch_up) <= may_know(match, seats[name]), name
        assert b"secret-seed" not in tap.client.raw


async def another_game(host, clients, chooser, steps, sits_out=None, **fields):
    """Gives fresh taps, from just before the deal."""
    client = clients[chooser]
    await client.click("Another game")
    await client.sees("Which game")
    client.press(*steps, "enter")
    for field, value in fields.items():
        await choose(client, field.replace("_", " "), value)
    client.press("enter")
    if sits_out:
        await client.click(f"{sits_out} sits out")
    for each in clients.values():
        await each.sees("Esc Leave")
    taps = {name: Tap(each) for name, each in clients.items()}
    clients["Ann"].press("enter")
    await until(lambda: host.room.table)
    return taps


async def test_a_night_of_three_games_from_one_line_with_no_hidden_card_in_any_byte(
    hosting, tmp_path, monkeypatch
):
    ignored = re.compile(terminal.BEYOND_PYTE.pattern + b"|" + COLOURS.pattern)
    monkeypatch.setattr(terminal, "BEYOND_PYTE", ignored)
    host, clients = await hosting(invite=True), {}
    keys = {name: write_key(tmp_path / name) for name in NAMES}

    async def come(name, line, first):
        client = clients[name] = host.run(*pasted(line, keys[name]))
        await client.sees("Your name")
        client.press(name, "enter")
        await client.sees(first)
        return client

    ann = await come("Ann", host.server.line(), "Choose a game")
    ann.press("l", "t", "enter")
    for field, value in {"How many": "4", "Pack": "24"}.items():
        await choose(ann, field, value)
    ann.press("enter")
    tables_line = (await ann.sees(r"ssh -t \S.*\S"))[0]
    await come("Bob", tables_line, "Waiting for 2 more")
    for name in ("Cy", "Dee"):
        await come(name, host.server.line(), "Ann is waiting at Durak")
    clients["Cy"].press("enter")
    await clients["Cy"].sees("Waiting for 1 more")
    clients["Cy"].press("/", "evening all", "enter", "enter")
    await ann.sees("Cy: evening all")
    clients["Dee"].press("l")
    await clients["Dee"].sees("1 seat free")
    taps = {name: Tap(client) for name, client in clients.items()}
    clients["Dee"].press("enter")
    await until(lambda: host.room.table)
    await play(host, taps)

    await play(host, await another_game(host, clients, "Bob", ["down", "down"]), moves=4)
    record, log = host.match.to_text(), host.log
    await host.stop()
    host = await hosting(invite=True)
    for name in NAMES:
        clients[name] = host.run(*pasted(host.server.line().rpartition(" ")[0], keys[name]))
    taps = {name: Tap(client) for name, client in clients.items()}
    emblems = {card.face for game in game_names() for card in read_cards(find(game).emblem)}
    for tap in taps.values():
        await tap.client.sees("Chat")
        # The picker comes first, for a moment. Ctrl+L then sends the whole table again.
        tap.cards = tap.catch_up() - emblems
        tap.client.press("\x0c")
    clients["Dee"].press("/")
    await clients["Dee"].sees("Cy: evening all")
    clients["Dee"].press("enter")
    await until(lambda: len(host.room.here) == 4 and "Say something" not in clients["Dee"].text)
    assert host.match.to_text() == record
    await play(host, taps)

    taps = await another_game(host, clients, "Cy", ["up"], "Dee", How_many="3", Cards="3")
    await clients["Dee"].sees("Watching GOPS")
    await play(host, taps)
    for client in clients.values():
        await client.sees("Tonight")
    clients["Dee"].press("esc", "l", "s")
    await clients["Dee"].sees(r"(?s)GOPS.*Tonight.*Ann +0 won +1 game")
    logged = "\n".join(line for line in log + host.log if "SHA256" not in line)
    assert not re.search(r"[♠♥♣♦]|\b(10|[2-9JQKA])[SHCD]\b|evening all", logged)
