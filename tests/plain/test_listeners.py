"""Several people at one terminal hear the news as a spectator would."""

from cardtable import deal
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from tests.plain.test_plain import heard


def test_a_sealed_bid_is_not_read_out_before_the_next_person_bids():
    def said_after(typed):
        match = deal("gops", seats=["Ann", "Bob"], seed="ear")
        said = heard(SeatAccess(Table(match, open_hands=True)), [typed])
        assert len(match.played) == 1
        return said

    assert said_after("9") == said_after("5")
