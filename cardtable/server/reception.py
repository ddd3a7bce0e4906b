"""Between logging in and the first screen: the code after the host, and a newcomer's name."""

import re

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME
from cardtable.lobby import codes, membership
from cardtable.lobby.codes import Code, Kind, without_words
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.names import read_name
from cardtable.lobby.players import Player, holder_of, keyless
from cardtable.server.address import PLACEHOLDER
from cardtable.server.admission import Admission, Arrival, Login
from cardtable.server.connections import Connection
from cardtable.server.prompt import Prompt

NO_TERMINAL = "cardtable needs a terminal: use ssh -t, with no command."
WORD_NEEDS_TERMINAL = "cardtable needs a terminal: put -t after ssh."
NO_COMMANDS = (
    "cardtable runs no commands. Only an invitation or a table's code goes after the host."
)
WRONG = "That word is wrong, or out of date."
_OR_CODE = "If you were here before, your private code works too."
_UNKNOWN_CODE = "Nobody has that private code."
_IF_IT_IS_YOU = "If that is you, type your private code, or ask the server's owner for a link."
_TRIES = 3


class Unusable(Refusal):
    """The client asked for something other than a game in a terminal."""


class Reception:
    """For one connection. Until a stranger has given a right word, nothing here is stored."""

    def __init__(
        self, admission: Admission, lobby: Lobby, connection: Connection, prompt: Prompt
    ) -> None:
        self._admission = admission
        self._lobby = lobby
        self._connection = connection
        self._prompt = prompt
        self._code_in_line: Code | None = None
        """After the host, or in the page's address, as against typed at a prompt."""

    async def receive(self, login: Login, command: str, has_terminal: bool) -> Arrival:
        """Raises a Refusal, with what to tell them, if they don't come in."""
        command = command.strip()
        code = codes.read(command)
        self._code_in_line = code
        if not has_terminal:
            advice = WORD_NEEDS_TERMINAL if code else NO_COMMANDS
            raise Unusable(advice if command else NO_TERMINAL)
        await self._admission.catch_up_with_owner()
        is_stranger = not self._admission.lets_in(login)
        # A stranger's one word may be a mistyped invitation, and so may be asked for again.
        may_be_mistyped = is_stranger and re.fullmatch(r"[\w-]*", command)
        if command and not code and not may_be_mistyped:
            raise Unusable(NO_COMMANDS)
        try:
            if is_stranger:
                return await self._receive_stranger(login, command)
            return await self._receive_friend(login, code)
        except Refusal as reason:
            self._lobby.log(f"Refused {login}: {str(reason) or 'left at the prompt'}")
            raise

    async def _receive_friend(self, login: Login, code: Code | None) -> Arrival:
        """A code that is out of date does no harm: friends paste the same line every time."""
        news = ""
        if code and code.is_private:
            try:
                self._check_private(login, code)
            except Refusal as reason:
                # Whoever has a link means to be someone else, and not a newcomer.
                if code.kind is Kind.LINK and not self._is_known(login):
                    raise
                news = str(reason)
            else:
                return await self._become(login, code)
        arrival = await self._named(login, code)
        if not self._admission.lets_in(login):
            raise Refusal(membership.PUT_OUT)
        return arrival._replace(news=news) if news else arrival

    async def _receive_stranger(self, login: Login, typed: str) -> Arrival:
        self._connection.is_stranger = True
        code = await self._right_word(login, typed)
        self._connection.is_stranger = False
        if code.is_private:
            return await self._become(login, code)
        arrival = await self._named(login, code)
        person = membership.person_of(self._lobby, arrival.player)
        if person and person.invited:
            return arrival
        self._admission.check_room()
        # The name may have taken long enough for the room to close, or the word to be renewed.
        if not self._admission.invites(code):
            raise Refusal("That word has just run out. Ask for a new line.")
        return arrival._replace(invited=True)

    async def _right_word(self, login: Login, typed: str) -> Code:
        admission = self._admission
        origin = self._connection.origin
        for _ in range(_TRIES):
            if not typed:
                admission.check_rate(origin)
                typed = await self._ask("Invitation word: ")
                await admission.catch_up_with_owner()
            admission.check_rate(origin)
            code = codes.read_pasted(typed)
            typed = ""
            if code and (self._opens_a_person(login, code) or admission.invites(code)):
                return code
            admission.count_wrong(origin)
            self._lobby.log(f"{login} gave a wrong word")
            self._prompt.say(membership.LINK_ENDED if code and code.kind is Kind.LINK else WRONG)
            if not login.key:
                self._prompt.say(_OR_CODE)
        raise Refusal("Ask whoever invited you for a new line.")

    # Private codes and device links

    def _opens_a_person(self, login: Login, code: Code) -> bool:
        person = membership.opened_by(self._lobby, code) if code.is_private else None
        return person is not None and self._admission.admits(person, login.address)

    def _check_private(self, login: Login, code: Code) -> None:
        origin = self._connection.origin
        self._lobby.check_guesses(origin)
        if not self._opens_a_person(login, code):
            self._lobby.guesses[origin].spend(1)
            self._lobby.log(f"{login} gave a wrong code")
            raise Refusal(membership.LINK_ENDED if code.kind is Kind.LINK else _UNKNOWN_CODE)

    async def _become(self, login: Login, code: Code) -> Arrival:
        """The person whom a private code or a device link opens."""
        player = self._player(login)
        # Anyone can send a browser a link with their own code in it, as if it were an invitation.
        opened_a_link = player.in_a_browser and code == self._code_in_line
        may_be_tricked = opened_a_link and not self._is_known(login)
        if not (may_be_tricked or membership.needs_a_yes(self._lobby, player, code)):
            return Arrival(membership.come_back(self._lobby, player, code))
        *notes, question = asked = membership.link_questions(self._lobby, player, code)
        self._connection.allow_time_to_log_in()
        for note in notes:
            self._prompt.say(note)
        if not await self._prompt.confirm(question):
            raise Refusal("Nothing has changed, and the link is unused.")
        await self._admission.catch_up_with_owner()
        # What they said yes to must still be what will happen.
        unchanged = asked == membership.link_questions(self._lobby, player, code)
        if not (unchanged and self._opens_a_person(login, code)):
            raise Refusal("Something changed while you were being asked. Try the link again.")
        return Arrival(membership.use_link(self._lobby, player, code))

    # Names

    def _is_known(self, login: Login) -> bool:
        return login.device is not None and bool(self._lobby.people.holder_of(login.device.id))

    def _player(self, login: Login) -> Player:
        """Whoever is new and has no key gets a private code. A browser's token is easily lost."""
        if login.device is None:
            return keyless(login.name)
        player = holder_of(login.device, login.name)
        if login.token and not self._is_known(login):
            return player._replace(private_code=codes.new(Kind.PRIVATE))
        return player

    async def _named(self, login: Login, code: Code | None) -> Arrival:
        table = code.table if code else ""
        player = self._player(login)
        person = membership.person_of(self._lobby, player)
        if person and person.name:
            return Arrival(player, table)
        if player.name != PLACEHOLDER and without_words(player.name) == player.name:
            is_free = self._lobby.name_is_free(player.name)
            advice = "If that is you, use your private line, or a link from your other device."
            news = "" if is_free else f"The name {player.name} is taken. {advice}"
            return Arrival(player, table, news=news)
        self._connection.allow_time_to_log_in()
        self._prompt.say("Welcome to cardtable.")
        while True:
            typed = await self._ask("Your name: ")
            secret = codes.read_pasted(typed)
            try:
                if secret and secret.is_private:
                    await self._admission.catch_up_with_owner()
                    self._check_private(login, secret)
                    return (await self._become(login, secret))._replace(code=table)
                return Arrival(player._replace(name=self._read_free_name(typed)), table)
            except Refusal as reason:
                self._prompt.say(str(reason))

    def _read_free_name(self, typed: str) -> str:
        if without_words(typed) != typed:
            raise Refusal("That looks like an invitation, not a name.")
        if len(typed) > LONGEST_NAME:
            raise Refusal(f"A name can have {LONGEST_NAME} characters at most.")
        name = read_name(typed)
        if name == PLACEHOLDER or not self._lobby.name_is_free(name):
            raise Refusal(f"{name} is taken. Choose another. {_IF_IT_IS_YOU}")
        return name

    async def _ask(self, question: str) -> str:
        while (answer := await self._prompt.ask(question)) == "":
            pass
        if answer is None:
            raise Refusal("")
        return answer
