"""Seeded random keys from six clients. STRESS=50 in the environment runs that many nights."""

import asyncio
import os
from random import Random

import pytest

from cardtable.lobby.attendance import Attendance
from cardtable.lobby.players import Player
from cardtable.ui.play.screen import GameScreen
from tests.server.clients import until

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
KEYS = [
    *["enter"] * 10, *["up", "down", "left", "right"] * 2, "esc", "space", "\t", "\x1b[3~",
    *"/xxnjgrrfswptcvlmui?o7é",
]  # fmt: skip
SIZES = ((80, 24), (80, 24), (44, 20), (120, 36), (30, 10))


class Crowd:
    def __init__(self, host, luck):
        self.host, self.luck, self.clients, self.skipped = host, luck, {}, 0
        clock = host.lobby.clock
        host.lobby.clock = lambda: clock() + self.skipped

    async def connect(self, name):
        self.clients[name] = await self.host.join(name.lower(), first="")
        await until(lambda: self.host.app(name) and self.host.app(name).ready.is_set())

    async def settle(self, name):
        """So that the same seed gives much the same night."""
        await asyncio.sleep(0.004)
        if app := self.host.app(name):
            await app.input.handled()

    async def act(self, name):
        client, app, luck = self.clients[name], self.host.app(name), self.luck
        rooms, roll = list(self.host.lobby.rooms.values()), luck.random()
        if client.closed or app is None or roll < 0.01:
            client.drop()
            await until(lambda: not self.host.app(name))
            await self.connect(name)
        elif roll < 0.03:
            client.channel.change_terminal_size(*luck.choice(SIZES))
        elif roll < 0.05:
            self.skipped += 200
            for room in rooms:
                self.host.lobby.tick(room)
        elif roll < 0.09 and app.attendance and (room := app.attendance._room).table:
            # Random keys alone would seldom reach a result.
            while room.waiting:
                room.table.play(
                    room.waiting[0], luck.choice(room.table.match.moves(room.waiting[0]))
                )
        elif roll < 0.6 and not app.attendance:
            await self.find_a_room(name, rooms)
        elif roll < 0.7:
            spot = f"0;{luck.randint(1, app.size.width)};{luck.randint(1, app.size.height)}"
            client.send(f"\x1b[<{spot}M\x1b[<{spot}m".encode())
        else:
            client.press(*luck.choices(KEYS, k=luck.randint(1, 3)))
        await self.settle(name)

    async def find_a_room(self, name, rooms):
        client, luck = self.clients[name], self.luck
        if len(self.host.app(name).screen_stack) > 1:
            client.press("esc", "\x0c")
        elif rooms and luck.random() < 0.85:
            client.enter_code(luck.choice(rooms).code)
        else:
            game, seats = ["down"] * luck.randrange(4), ["right"] * luck.randrange(3)
            client.press("l", "t", *game, "enter", *seats, "enter")

    def astray(self):
        """Whose screen is not the one that their room calls for."""
        for name in NAMES:
            app = self.host.app(name)
            if app and (attendance := app.attendance):
                screen = app._room
                access = screen.access if isinstance(screen, GameScreen) else None
                if attendance.void or access is not attendance.current_access():
                    yield name


@pytest.mark.parametrize("seed", range(int(os.environ.get("STRESS", "1"))))
async def test_random_keys_crash_nothing_and_leave_no_room_stuck(hosting, seed):
    host, luck = await hosting(wrong_codes=1000, input_rate=10**6), Random(seed)
    crowd = Crowd(host, luck)
    for name in NAMES:
        await crowd.connect(name)
    # How soon the first game starts varies with the machine's load, so the count begins there.
    for _ in range(400):
        if " started: " not in "".join(host.log):
            await crowd.act(luck.choice(NAMES))
    for _ in range(400 if "STRESS" in os.environ else 30):
        await crowd.act(luck.choice(NAMES))
    await until(lambda: not list(crowd.astray()))
    assert " started: " in "".join(host.log)

    # Everyone but one walks away, and no room then waits for anyone else.
    for client in crowd.clients.values():
        client.drop()
    await until(lambda: not host.lobby.visitors)
    crowd.skipped += 200
    for room in list(host.lobby.rooms.values()):
        assert not room.terminals and not room.watchers and not room.chat.watchers
        place = room.seating[room.seating.people[0]]
        last = Attendance(host.lobby, room, Player(place.player, place.seat.name))
        if not room.started:
            last.start()
        for holdup in last.holdups:
            if holdup.grace == 0 and not room.over:
                last.let_computer_play(holdup.seat)
        assert room.over or room.terms.slow or not {h.seat for h in last.holdups} - {last.seat}
        room.table.close()
