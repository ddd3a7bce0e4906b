"""Bytes in, events out."""

import random

import pytest
from textual import events

from cardtable.ui.terminal.keys import LONGEST_PASTE, KeyReader

PRESS, DRAG, RELEASE = "\x1b[<0;5;3M", "\x1b[<32;9;3M", "\x1b[<0;9;3m"
CLICK, CLICKED = PRESS + RELEASE, "Down:1@4,2 Up:1@8,2"
FOCUS, BLUR = "\x1b[I", "\x1b[O"


def told(event):
    if isinstance(event, events.MouseEvent):
        return f"{type(event).__name__[5:]}:{event.button}@{event.x},{event.y}"
    return event.key if isinstance(event, events.Key) else getattr(event, "text", repr(event))


def read(*steps):
    """A step is what arrives together, or seconds of silence."""
    now, found = [0.0], []
    reader = KeyReader(lambda: now[0])
    for step in steps:
        if isinstance(step, float):
            now[0] += step
            found += reader.tick()
        else:
            found += reader.feed(step if isinstance(step, bytes) else step.encode())
    return " ".join(map(told, found))


KEYS = {
    "aЯ7 ?/-\r\t\x7f\b": "a Я 7 space question_mark slash minus enter tab backspace backspace",
    "\x03\x0c\x1a": "ctrl+c ctrl+l ctrl+z",
    "\x1b[A\x1bOB\x1b[1;5C\x1b[1;2D\x1b[Z": "up down ctrl+right shift+left shift+tab",
    "\x1b[3~\x1b[5~\x1b[6~\x1b[H\x1b[4~\x1bOM\x1bOq": "delete pageup pagedown home end enter 1",
    "\x1b\x1bs\x03": "escape escape s ctrl+c",
    "\x1b\r\x1b \x1bй\x1b1\x1bf\x1b\t": "escape enter escape space escape й escape 1 escape f"
    " escape tab",
    "\x1b\x1b[A\x1bO\r": "escape up escape O enter",
    # The kitty protocol: Ctrl+C in Russian, Alt, Caps Lock, a release, and an input method.
    "\x1b[1089;5u\x1b[1089::99;69u": "ctrl+c ctrl+c",
    "\x1b[57443;3u\x1b[57358;65u\x1b[97;1:3u": "",
    "\x1b[0;;12371:12435:12395:12385:12399u": "こ ん に ち は",
    "\x1b[27u\x1b[13u\x1b[57414u\x1b[97;2u\x1b[9;2u": "escape enter enter A shift+tab",
    "\x1b[9999999u\x1b[55296u\x1b[48;5;5;0;0t\x1b[?1;2c\x1b[[A\x1b[12\x03": "ctrl+c",
}


@pytest.mark.parametrize(("sent", "keys"), KEYS.items(), ids=range(len(KEYS)))
def test_keys_however_they_are_cut_into_packets(sent, keys):
    assert read(sent) == keys
    assert read(*(bytes([byte]) for byte in sent.encode())) == keys


def test_silence_ends_what_is_unfinished():
    assert read("\x1b", 0.01) == "" and read("\x1b", 0.06) == "escape"
    assert read("\x1b[1;", 0.2, "5C") == "ctrl+right"
    assert read("\x1b[1;", 0.6, "a") == "a" and read("\x1bO", 0.6) == "escape O"
    assert read("\x1b[200~never ends", 0.6, "q") == "never ends q"


def test_a_paste_is_text_and_is_limited():
    assert read("\x1b[200~a\rq\x1b[20", "1~b") == "a q b"
    assert read("\x1b[200~" + "🩷" * 2000 + "\x1b[201~") == "🩷" * LONGEST_PASTE


def test_any_bytes_leave_it_ready_for_the_next_key():
    luck = random.Random(1)
    parts = [bytes([byte]) for byte in b"0123456789;;::<?$MmuO~[\xff\xd0\0"] + [b"\x1b["] * 5
    for _ in range(300):
        assert read(b"".join(luck.choices(parts, k=60)), 1.0, "q").endswith("q")


def test_only_the_left_button_motion_and_the_wheel():
    assert read(PRESS, DRAG, RELEASE) == "Down:1@4,2 Move:1@8,2 Up:1@8,2"
    for other in (1, 2, 128, 129, 130, 131):
        sent = f"\x1b[<{other};5;3M\x1b[<{other + 32};6;3M\x1b[<{other};6;3m"
        assert read(sent) == "Move:0@5,2"
        assert read(PRESS, sent) == "Down:1@4,2 Move:1@5,2"
    assert read("\x1b[<64;1;1M\x1b[<65;1;1M") == "ScrollUp:0@0,0 ScrollDown:0@0,0"
    assert read(RELEASE) == ""


def test_old_mice():
    def old(*codes):
        return b"".join(b"\x1b[M%c\x8e\x26" % (code + 32) for code in codes)

    assert read(old(0, 3)) == "Down:1@109,5 Up:1@109,5"
    assert read(old(2, 3, 128, 3, 1, 3)) == ""
    assert read(old(0, 2, 3)) == "Down:1@109,5"
    assert read(BLUR, FOCUS, old(0, 3)) == ""
    assert read("\x1b[32;5;3M\x1b[35;9;3M") == CLICKED


def test_the_click_that_gives_the_focus_is_dropped_whole():
    assert read(BLUR, 1.0, FOCUS, PRESS, 1.0, DRAG, RELEASE) == "Move:0@8,2"
    assert read(BLUR, 1.0, PRESS, FOCUS, RELEASE) == ""
    assert read(BLUR, FOCUS, CLICK, CLICK) == read(BLUR, CLICK, FOCUS, CLICK) == CLICKED
    assert read(CLICK) == read(BLUR, FOCUS, 0.3, CLICK) == CLICKED
    assert read(BLUR, "a", CLICK) == f"a {CLICKED}"


def test_a_press_whose_release_is_lost_ends_off_the_screen():
    assert read(PRESS, BLUR, RELEASE) == "Down:1@4,2 Up:1@-1,-1"
    assert read(PRESS, "\x1b[<35;9;3M") == "Down:1@4,2 Up:1@-1,-1 Move:0@8,2"
