"""Which address goes into the line. The interfaces are made up, and nothing listens."""

import socket

import ifaddr
import pytest

from cardtable.lobby.addresses import Reach
from cardtable.server.address import Destination, destinations
from tests.server.laptop import adapters

EVERYWHERE = [(socket.AF_INET, ("0.0.0.0", 0))]
MANY = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "169.254.3.4",
    "tailscale0": "100.64.0.7",
    "six": ("fd00::7", 0, 0),
    "wlan0": "192.168.1.20",
}


@pytest.mark.parametrize(
    ("interfaces", "names", "reach"),
    [
        (MANY, ["192.168.1.20", "100.64.0.7", "172.17.0.1"], Reach.NETWORK),
        ({"lo": "127.0.0.1"}, ["127.0.0.1"], Reach.MACHINE),
    ],
)
def test_the_likeliest_interface_comes_first(monkeypatch, interfaces, names, reach):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(interfaces))
    monkeypatch.delattr(socket, "socket")
    found = destinations(Destination(), "0.0.0.0", EVERYWHERE, 2222)
    assert found == [Destination(name, 2222, reach) for name in names]
    given = destinations(Destination("cards.example.org"), "0.0.0.0", EVERYWHERE, 2222)
    assert given == [Destination("cards.example.org", 2222, Reach.UNKNOWN)]
