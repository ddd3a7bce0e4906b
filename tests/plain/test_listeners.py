"""Several people at one terminal, with open hands."""

from cardtable import deal
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from tests.plain.test_plain import heard


def test_hand_says_the_cards_of_whoever_is_asked():
    match = deal("gops", seats=["Ann", "Bob"], seed="ear", cards=3)
    said = heard(SeatAccess(Table(match, open_hands=True)), ["hand", "1", "hand"])
    anns, bobs = ([line for line in said if f"{name}'s hand" in line] for name in ("Ann", "Bob"))
    # Once unasked, and once for the command.
    assert len(anns) == len(bobs) == 2 and anns[0] == anns[1] and bobs[0] == bobs[1]
