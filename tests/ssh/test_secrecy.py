"""A whole game between stock ssh clients, and every byte that each was sent."""

import re

import pyte

from tests.decks import cards_in, positions
from tests.ssh.clients import until, write_key

FACE = re.compile(r"(?:10|[2-9JQKA])[♠♥♣♦]")


class Tap:
    """Finds cards in the bytes themselves, and in each frame: a frame may change half a card."""

    def __init__(self, client):
        self.client, self.cards, self._read = client, set(), len(client.raw)
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)

    def catch_up(self):
        self.client.catch_up()
        *frames, rest = self.client.raw[self._read :].split(b"\x1b[0m")
        self._read = len(self.client.raw) - len(rest)
        for frame in frames:
            self._stream.feed(frame)
            rows = [self._screen.buffer[y] for y in self._screen.dirty]
            self._screen.dirty.clear()
            texts = ["".join(row[x].data for x in range(80)) for row in rows]
            texts.append(re.sub(r"\x1b\[[0-9;]*m", "", frame.decode()))
            self.cards.update(FACE.findall("\n".join(texts)))
        return self.cards


def may_know(match, seat):
    """By the rules, and not by a Sight."""
    held = [] if seat is None else [position.hands[seat] for position in positions(match)]
    return {card.face for card in cards_in([held, match.played, positions(match)[0].trump])}


async def test_no_byte_holds_a_hidden_card(host, tmp_path):
    ann = await host.stock("ann", write_key(tmp_path / "ann"))
    bob = await host.stock("bob", write_key(tmp_path / "bob"))
    cy = await host.stock("cy")
    code = await ann.open_table()
    for client in (bob, cy):
        client.press("l")
        await client.sees("Here now")
        await client.sees("Esc Back")
    taps = {0: Tap(ann), 1: Tap(bob), None: Tap(cy)}
    for client in (bob, cy):
        client.press("c", code, "enter")
        await client.sees("Trumps")

    match = host.match
    dealt = positions(match)[0].hands
    for seat in (0, 1):
        hand = {card.face for card in dealt[seat]}
        await until(lambda seat=seat, hand=hand: taps[seat].catch_up() >= hand)
    while match.waiting:
        for seat, tap in taps.items():
            assert tap.catch_up() <= may_know(match, seat)
        seat = match.waiting[0]
        await host.move(taps[seat].client, ("Ann", "Bob")[seat])

    for seat, tap in taps.items():
        await tap.client.sees("Back \\]")
        assert {card.face for card in cards_in(match.played)} <= tap.catch_up()
        assert tap.cards <= may_know(match, seat) and b"secret-seed" not in tap.client.raw
    assert not re.search(r"[♠♥♣♦]|\b(10|[6-9JQKA])[SHCD]\b(?![+/])", "\n".join(host.log[3:]))
