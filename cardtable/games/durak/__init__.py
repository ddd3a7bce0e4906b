"""Durak: attack, defend, and don't be the one left holding cards."""

from cardtable.games.durak.position import Bout, Pair, View, beats
from cardtable.games.durak.rules import PASS, TAKE, Durak

__all__ = ["PASS", "TAKE", "Bout", "Durak", "Pair", "View", "beats"]
