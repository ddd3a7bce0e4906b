"""`cardtable`, as on a laptop with made-up interfaces. Whatever it is told, it listens on loopback.

python -m tests.server.laptop PORT
"""

import sys

import ifaddr

from cardtable.cli import friends, main
from cardtable.server import address

INTERFACES = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}


def adapters(interfaces):
    return [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()
    ]


def listen_on_loopback(addresses, port, flag="--port", listen=address.listen):
    return listen(address.resolve("127.0.0.1"), 0 if flag == "--web-port" else port, flag)


if __name__ == "__main__":
    friends.PORT = int(sys.argv.pop(1))
    ifaddr.get_adapters = lambda: adapters(INTERFACES)
    address.listen = listen_on_loopback
    main()
