"""HTTP on one connection: a single request, which gets a file or becomes the page's WebSocket."""

import asyncio
import socket
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from cardtable.engine.refusal import Refusal
from cardtable.server.connections import Connection, NewWire
from cardtable.server.session import Session, Shared
from cardtable.server.web import messages
from cardtable.server.web.browser import start_session
from cardtable.server.web.site import SOCKET, Site, Unwelcome, response

_LONGEST_REQUEST = 32_768
_TIME_TO_READ = 10
"""Seconds that a client has to take the last bytes, and hang up."""
_MISSED_BEATS = 2
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class Web(NamedTuple):
    """Where the page is served."""

    sockets: list[socket.socket]
    site: Site

    def wires(self, shared: Shared) -> NewWire:
        return partial(WebWire, shared, self.site)


class WebWire:
    def __init__(self, shared: Shared, site: Site, connection: Connection) -> None:
        self._shared = shared
        self._site = site
        self._connection = connection
        self._protocol = ServerProtocol(max_size=messages.LONGEST)
        self._request_size = 0
        self._user_agent = ""
        self._fragments: list[Frame] = []
        self._session: Session | None = None
        self._heartbeat: asyncio.TimerHandle | None = None
        self._unanswered_beats = 0
        self._finished = False
        """Nothing more is read or written."""

    # What the connection calls

    def refusal(self, reason: str) -> bytes:
        return response(HTTPStatus.SERVICE_UNAVAILABLE, reason.encode()).serialize()

    def start(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        # Browsers open connections that they never use, which must keep nobody out.
        self._connection.is_stranger = True

    def data_received(self, data: bytes) -> None:
        if self._finished:
            return
        self._unanswered_beats = 0
        try:
            if self._protocol.state is State.CONNECTING:
                self._read_request(data)
            else:
                self._protocol.receive_data(data)
            self._read_frames()
        except Unwelcome as reason:
            self._log_refusal(str(reason))
            self._protocol.send_response(response(reason.status, str(reason).encode()))
        except Refusal as reason:
            self._connection.hang_up(str(reason))
        self._flush()

    def hang_up(self, reason: str) -> None:
        if reason:
            self.send(messages.line("end", reason, False))
            self.close(CloseCode.POLICY_VIOLATION)
        self._finished = True
        self._transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._finished = True
        if self._heartbeat:
            self._heartbeat.cancel()
        if self._session:
            self._session.link_lost()

    # What the session's Browser calls

    def send(self, text: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(text.encode(errors="replace"))
            self._flush()

    def close(self, code: int = CloseCode.NORMAL_CLOSURE) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code)
            self._flush()

    # The request

    def _read_request(self, data: bytes) -> None:
        self._request_size += len(data)
        if self._request_size > _LONGEST_REQUEST:
            reason = f"A request can have {_LONGEST_REQUEST} bytes at most."
            raise Unwelcome(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, reason)
        self._protocol.receive_data(data)
        if self._protocol.handshake_exc:
            self._log_refusal("That is not a request for a page.")
            return
        match self._protocol.events_received():
            case [Request() as request]:
                self._answer(request)
            case [_, *_]:
                raise Unwelcome(HTTPStatus.BAD_REQUEST, "Wait for the answer to a request.")

    def _answer(self, request: Request) -> None:
        reached_at, *_ = self._transport.get_extra_info("sockname")
        self._site.check_host(request, reached_at)
        if request.path != SOCKET:
            self._protocol.send_response(self._site.file(request))
            return
        self._site.check_origin(request)
        answer = self._protocol.accept(request)
        if answer.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            reason = "That does not open a WebSocket. A proxy must pass on Upgrade."
            raise Unwelcome(HTTPStatus.BAD_REQUEST, reason)
        self._protocol.send_response(answer)
        self._user_agent = " ".join(request.headers.get_all("User-Agent"))
        self._beat()

    # The socket

    def _read_frames(self) -> None:
        for frame in self._protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode in _DATA:
                self._take_frame(frame)
        if self._protocol.parser_exc:
            # Its own text may quote what was sent.
            self._log_refusal(f"A message was malformed, or over {messages.LONGEST} bytes.")

    def _take_frame(self, frame: Frame) -> None:
        # The protocol limits a message's size, so only empty fragments could pile up.
        if frame.data or not self._fragments:
            self._fragments.append(frame)
        if not frame.fin:
            return
        is_input = self._fragments[0].opcode is Opcode.BINARY
        data = b"".join(fragment.data for fragment in self._fragments)
        self._fragments = []
        if not is_input:
            self._obey(messages.read(data))
        elif self._session:
            self._session.receive(data)
        else:
            raise messages.malformed()

    def _obey(self, message: messages.Hello | messages.Resize | messages.Beat) -> None:
        match message:
            case messages.Hello() if not self._session:
                self._connection.is_stranger = False
                self._session = start_session(
                    self._shared, self._connection, self, message, self._user_agent
                )
            case messages.Resize(columns, rows) if self._session:
                self._session.resize(columns, rows)
            case messages.Beat():
                self.send(messages.line("beat", self._shared.lobby.limits.keepalive))
            case _:
                raise messages.malformed()

    def _beat(self) -> None:
        """A browser answers a ping even while the page sleeps, but does not show it to the page."""
        if self._unanswered_beats >= _MISSED_BEATS:
            self._connection.hang_up()
        elif self._protocol.state is State.OPEN:
            seconds = self._shared.lobby.limits.keepalive
            self._unanswered_beats += 1
            self._protocol.send_ping(b"")
            self.send(messages.line("beat", seconds))
            self._heartbeat = asyncio.get_running_loop().call_later(seconds, self._beat)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self._finished:
                return
            if data == SEND_EOF:
                self._finish()
            else:
                self._transport.write(data)

    def _finish(self) -> None:
        """Closing at once could reset the connection before the client had read everything."""
        self._finished = True
        self._connection.set_deadline(_TIME_TO_READ)
        try:
            self._transport.write_eof()
        except OSError:
            self._transport.abort()
        if self._session:
            self._session.link_lost()

    def _log_refusal(self, reason: str) -> None:
        self._shared.lobby.log(f"Refused {self._connection.address}: {reason}")
