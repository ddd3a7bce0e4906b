"""The page's files, and which requests may have them or open a socket."""

import re
import socket
from collections.abc import Iterable
from http import HTTPStatus
from importlib.resources import files
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import quoted

SOCKET = "/socket"
_SCRIPT = "text/javascript; charset=utf-8"
_FILES = {
    "index.html": "text/html; charset=utf-8",
    "page.css": "text/css; charset=utf-8",
    "icon.svg": "image/svg+xml",
    "main.js": _SCRIPT,
    "link.js": _SCRIPT,
    "screen.js": _SCRIPT,
    "shapes.js": _SCRIPT,
    "input.js": _SCRIPT,
    "field.js": _SCRIPT,
    "panel.js": _SCRIPT,
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_NAME = r"(?P<name>[a-z0-9_][a-z0-9_.-]{0,252})|\[(?P<six>[0-9a-f:.]{2,45})\]"
_HOST = rf"(?:{_NAME})(?::(?P<port>[0-9]{{1,5}}))?"
_ADDRESS = rf"(?P<scheme>(?i:https?))://(?P<host>(?i:{_HOST}))(?P<path>(?:/[\w.~-]+)*)/?"
_USUAL_PORTS = {"http": ":80", "https": ":443"}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Unwelcome(Refusal):
    """A request that gets an error, in these words."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def read_address(typed: str) -> str:
    """From --web-address, as a browser would write it, and ending in a slash."""
    found = re.fullmatch(_ADDRESS, typed, re.ASCII)
    if not found or (found["port"] and not 0 < int(found["port"]) <= 65535):
        example = "https://cards.example.org/"
        raise Refusal(f"--web-address must be a URL such as {example}, not {quoted(typed)}")
    scheme = found["scheme"].lower()
    host = found["host"].lower().removesuffix(_USUAL_PORTS[scheme])
    return f"{scheme}://{host}{found['path']}/"


def plain_address(name: str, port: int) -> str:
    host = f"[{name}]" if ":" in name else name
    return f"http://{host.lower()}:{port}".removesuffix(":80") + "/"


class Site:
    def __init__(self, address: str, names: Iterable[str]) -> None:
        """`address` is the page's public one, and `names` are any others of this machine."""
        self.address = address
        public = urlsplit(address)
        self._public_host = public.netloc
        self._public_origin = f"{public.scheme}://{public.netloc}"
        machine = socket.gethostname()
        ours = [*names, *_LOOPBACK, public.hostname, machine, f"{machine}.local"]
        self._names = {name.lower() for name in ours if name}
        folder = files("cardtable.server.web") / "page"
        self._files = {
            f"/{name}": response(HTTPStatus.OK, (folder / name).read_bytes(), kind)
            for name, kind in _FILES.items()
        }
        self._files["/"] = self._files.pop("/index.html")

    def check_host(self, request: Request, reached_at: str) -> None:
        """Or any site could point a name of its own at this server, and pass for the page."""
        host = _header(request, "Host")
        found = re.fullmatch(_HOST, host)
        if not found or (found["name"] or found["six"]) not in (*self._names, reached_at):
            advice = "Its owner can name it with --web-address."
            reason = f"This server is not known as {quoted(host)}. {advice}"
            raise Unwelcome(HTTPStatus.MISDIRECTED_REQUEST, reason)

    def check_origin(self, request: Request) -> None:
        """Or any site could reach a server on its visitor's own machine or network."""
        host = _header(request, "Host")
        origin = _header(request, "Origin")
        is_direct = host != self._public_host and origin == f"http://{host}"
        if origin != self._public_origin and not is_direct:
            reason = f"Only this server's own page may open a socket, and not {quoted(origin)}."
            raise Unwelcome(HTTPStatus.FORBIDDEN, reason)

    def file(self, request: Request) -> Response:
        # Messaging apps add a query to the links that they pass on.
        path, _, _query = request.path.partition("?")
        if path not in self._files:
            raise Unwelcome(HTTPStatus.NOT_FOUND, "There is no such page here.")
        return self._files[path]


def response(status: HTTPStatus, body: bytes, kind: str = "text/plain; charset=utf-8") -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)


def _header(request: Request, name: str) -> str:
    """One that is there twice matches nothing."""
    return ", ".join(request.headers.get_all(name)).lower()
