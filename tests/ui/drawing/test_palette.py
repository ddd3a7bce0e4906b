"""Every theme can be read at every depth of colour."""

from itertools import product

import pytest
from rich.segment import Segment

from cardtable.storage.settings import CHOICES
from cardtable.ui.drawing.palette import palette
from cardtable.ui.terminal.capabilities import TRUE_COLOUR, Capabilities
from cardtable.ui.terminal.encoder import SIXTEEN, Run, encode

TEXT = ("text", "dim", "title", "warn", *"shcd")
INKS = [
    *(f"{role} on {paper}" for role in TEXT for paper in ("felt", "shade", "baize")),
    *(f"{suit} on {paper} bold" for suit in "SHCD" for paper in ("paper", "lit")),
    "S on dull", "H on dull", "accent bold", "ongold on gold", "onbutton on button",
    "onnotice on notice", "onwarn on warn", "key on bar bold", "bartext on bar",
]  # fmt: skip
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def contrast(*colours):
    """WCAG's ratio, from 1 to 21."""

    def light(colour):
        red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize("theme", CHOICES["theme"])
def test_all_text_stands_out_on_a_light_terminal_and_a_dark_one(theme):
    for four, ink, depth in product((False, True), INKS, (16, 256, TRUE_COLOUR)):
        style = palette(theme, four, depth).style(ink)
        pair = style.color, style.bgcolor
        # No colour is far from both black and white, and a dull card is meant to be faint.
        least = 3 if depth == 16 or "dull" in ink else 3.7 if style.bgcolor.is_default else 4
        least = 2.3 if depth == 16 and four else least
        for own in ((WHITE, BLACK), (BLACK, WHITE)):
            seen = [own[at] if one.is_default else one.triplet for at, one in enumerate(pair)]
            assert contrast(*seen) > least, (ink, depth)


@pytest.mark.parametrize("theme", CHOICES["theme"])
def test_only_your_move_has_the_accent_and_sixteen_colours_are_calm(theme):
    for depth in (16, 256, TRUE_COLOUR):
        colours = palette(theme, False, depth).colours
        yours = {colours["accent"], colours["gold"]}
        assert {role for role in colours if colours[role] in yours} == {"accent", "gold"}
    few = palette(theme, False, 16)
    assert few.colours["felt"] in (SIXTEEN["black"], SIXTEEN["WHITE"], "ansi_default")
    playable, dull = few.style("S on paper bold"), few.style("S on dull bold")
    assert contrast(playable.bgcolor.triplet, dull.bgcolor.triplet) > 7
    prompt = few.style("accent bold")
    assert few.colours["gold"] in (prompt.color.name, prompt.bgcolor.name)


@pytest.mark.parametrize("depth", [16, 256, TRUE_COLOUR])
def test_the_terminal_theme_sets_no_colour_for_plain_text(depth):
    run = Run(0, 0, 3, [Segment("Ann", palette("terminal", False, depth).style("text on shade"))])
    assert encode([run], Capabilities(depth)) == "\x1b[1;1HAnn\x1b[0m"
