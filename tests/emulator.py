"""pyte's screen, made quicker at the ordinary text that is nearly all of what it is sent."""

import re
from functools import lru_cache

import pyte

_ONE_CELL_EACH = re.compile(r"[ -~─-▟♠♥♣♦·←-↓]+")


@lru_cache(maxsize=8192)
def _cell(look, char):
    return look._replace(data=char)


class Screen(pyte.Screen):
    def draw(self, data):
        cursor = self.cursor
        end = cursor.x + len(data)
        usual_modes = not self.charset and pyte.modes.IRM not in self.mode
        if not (usual_modes and end <= self.columns and _ONE_CELL_EACH.fullmatch(data)):
            super().draw(data)
            return
        line = self.buffer[cursor.y]
        for x, char in enumerate(data, cursor.x):
            line[x] = _cell(cursor.attrs, char)
        cursor.x = end
        self.dirty.add(cursor.y)
