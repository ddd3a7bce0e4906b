"""GOPS, the Game of Pure Strategy: secret bids for prizes that everyone can see."""

from cardtable.games.gops.bidding import Showing, judge, worth
from cardtable.games.gops.rules import Gops, View

__all__ = ["Gops", "Showing", "View", "judge", "worth"]
