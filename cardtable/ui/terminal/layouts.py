"""Keys by their position, so that nobody has to switch layout to play.

A terminal sends characters and never names the layout, so each character can have only one
position. Latin letters, `?` and `/` always mean themselves: Hebrew's `/`, on the Q key, is `/`.
"""

import unicodedata
from functools import cache

_US = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm/")
# Row by row, as above. A space stands for a key that needs no entry.
_LAYOUTS = {
    # Of two layouts that put one letter in different places, the earlier has it.
    "Russian": ("", "йцукенгшщз", "фывапролд", "ячсмить."),
    "Ukrainian": ("", "", " і", ""),
    "Belarusian": ("", "        ў", "", ""),
    # Its Q key gives a semicolon, which must not quit on everybody else's keyboard.
    "Greek": ("", "  ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
    "Hebrew": ("", "  קראטוןםפ", "שדגכעיחלך", "זסבהנמצ"),
    "Arabic": ("", "ضصثقفغعهخح", "شسيبلاتنم", "ئءؤرﻻىةظ"),
    "Persian": ("", "", "  ی", " طز ذدپ"),
    "Georgian": ("", "ქწერტყუიოპ", "ასდფგჰჯკლ", "ზხცვბნმ"),
    "Thai": ("ๅ  ภถุึคตจ", "ๆไำพะัีรนย", "ฟหกดเ้่าส", "ผปแอิืทฝ"),
    "Korean": ("", "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ"),
    "French": ("&é\"'(-è_çà", "", "", ""),
    "Belgian": ("     § !", "", "", ""),
}
# The comma is on the question mark's key in Russian (with Shift) and in AZERTY (without).
_OTHERS = {",": "?", "؟": "?", "？": "?", "／": "/", "ς": "w"}
_NAMES = {"?": "question_mark", "/": "slash"}


def by_position(key: str, character: str | None) -> str:
    """Textual's name for this key on a US layout, or `key` itself. Not for text fields."""
    modifiers, plus, last = key.rpartition("+")
    typed = last if plus else character or key
    if len(typed) != 1:
        return key
    digit = unicodedata.decimal(typed, None)
    found = _positions().get(typed) if digit is None else str(digit)
    return modifiers + plus + _NAMES.get(found, found) if found else key


@cache
def _positions() -> dict[str, str]:
    positions = dict(_OTHERS)
    for rows in _LAYOUTS.values():
        for row, us_row in zip(rows, _US, strict=True):
            for typed, us in zip(row, us_row, strict=False):
                if typed != " ":
                    positions.setdefault(typed, us)
                    if us.isalpha():
                        positions.setdefault(typed.upper(), us.upper())
    return positions
