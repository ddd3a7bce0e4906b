"""The QR code, as the cells on screen have it."""

import pytest
import segno

from cardtable.ui.lobby.qr import QrPage
from tests.pilot import playing

LINK = "http://192.168.100.200:8222/#BCDFG-hjkmn-pqrst-vwxzb"


def picture(player):
    """Two rows for each line: # where it is black, a dot where white, and else a space."""
    marks = {"#000000": "#", "#ffffff": "."}
    rows = []
    for line in player.cells:
        for inked in "▀▄":
            colours = [style.color if char == inked else style.bgcolor for char, style in line]
            rows.append("".join(marks.get(colour.triplet.hex, " ") for colour in colours))
    return rows


@pytest.mark.parametrize(("size", "scale"), [((80, 24), 1), ((44, 20), 1), ((140, 45), 2)])
async def test_the_whole_code_shows_dark_on_light(size, scale):
    modules = segno.make_qr(LINK, error="L").matrix_iter(scale=scale, border=2)
    wanted = ["".join("#" if dark else "." for dark in row) for row in modules]
    async with playing(size=size, opening=lambda app: QrPage(LINK)) as player:
        await player.until("Scan this")
        shown = [row.strip() for row in picture(player) if row.strip()]
        assert shown[: len(wanted)] == wanted
        assert size == (44, 20) or "not encrypted" in player.text
