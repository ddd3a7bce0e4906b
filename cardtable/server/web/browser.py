"""A page that has said hello, as a session's Client."""

from collections.abc import Callable
from typing import Protocol

from cardtable.lobby import codes, credentials
from cardtable.lobby.visitor import Visitor
from cardtable.server.address import PLACEHOLDER
from cardtable.server.admission import Login
from cardtable.server.app import Channel, RemoteApp
from cardtable.server.connections import Connection
from cardtable.server.prompt import Prompt, is_yes
from cardtable.server.session import Ending, Session, Shared
from cardtable.server.web import messages
from cardtable.server.web.app import BrowserApp

REPLACED = Ending("You have opened cardtable in another tab.")
_MAKES = {"Edg": "Edge", "Firefox": "Firefox", "Chrom": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
"""In both, a User-Agent that has one word may have later ones too."""


class Socket(Protocol):
    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


class Browser:
    stalled = False
    """A WebSocket has no window of its own. The connection knows when it is blocked."""

    def __init__(self, socket: Socket, touch: bool) -> None:
        self._socket = socket
        self._touch = touch

    def new_prompt(self, send: Callable[[str], None]) -> Prompt:
        return _Form(send)

    def new_app(self, visitor: Visitor, channel: Channel, code: str) -> RemoteApp:
        return BrowserApp(visitor, self._touch, channel, code)

    def greeting(self, visitor: Visitor) -> str:
        return messages.line("in")

    def farewell(self, visitor: Visitor) -> str:
        return ""

    def write(self, text: str) -> None:
        self._socket.send(text)

    def close(self, ending: Ending) -> None:
        self._socket.send(messages.line("end", ending.words, ending.temporary))
        self._socket.close()


class _Form(Prompt):
    """The page shows each question as a form, and sends the answer as a typed line."""

    def __init__(self, send: Callable[[str], None]) -> None:
        super().__init__(send=lambda echo: None)
        self._to_page = send

    def say(self, text: str) -> None:
        if text:
            self._to_page(messages.line("say", text))

    async def ask(self, question: str) -> str | None:
        self._to_page(messages.line("ask", question))
        return await super().ask(question)

    async def confirm(self, question: str) -> bool:
        self._to_page(messages.line("confirm", question))
        return is_yes(await super().ask(question))


def start_session(
    shared: Shared, connection: Connection, socket: Socket, hello: messages.Hello, user_agent: str
) -> Session:
    """It takes the place of any that the same browser has, whose link may be dead unnoticed."""
    token = credentials.token(hello.token, label=_label(user_agent))
    earlier = [each for each in shared.running if _is_from(each.login, token)]
    for each in earlier:
        each.end(REPLACED)
    login = Login(PLACEHOLDER, connection.address, token=token)
    session = Session(shared, connection, login, Browser(socket, hello.touch))
    session.resize(*hello.size)
    # A link that was mangled on its way leads to the prompt.
    word = hello.word if codes.read(hello.word) else ""
    session.start(word, has_terminal=True, after=earlier)
    return session


def _is_from(login: Login, token: credentials.Credential) -> bool:
    return login.token is not None and login.token.id == token.id


def _label(user_agent: str) -> str:
    """For the person's list of devices. It is made of our own words only."""
    make = next((name for word, name in _MAKES.items() if word in user_agent), "A browser")
    system = next((name for name in _SYSTEMS if name in user_agent), "")
    return f"{make} on {system}" if system else make
