"""Between logging in and the first screen: the word after the host, and a newcomer's name."""

import re

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME
from cardtable.lobby import codes
from cardtable.lobby.invitations import TABLE_WORD, letters, without_words
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.players import Player, guest, key_holder, read_name
from cardtable.server.address import PLACEHOLDER
from cardtable.server.admission import Admission, Arrival, Login
from cardtable.server.prompt import Prompt
from cardtable.server.ssh.connection import Connection

NO_TERMINAL = "cardtable needs a terminal: use ssh -t, with no command."
WORD_NEEDS_TERMINAL = "cardtable needs a terminal: put -t after ssh."
NO_COMMANDS = (
    "cardtable runs no commands. Only an invitation or a table's code goes after the host."
)
WRONG = "That word is wrong, or out of date."
_OR_CODE = "If you were here before, your private code works too."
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

    async def receive(self, login: Login, command: str, has_terminal: bool) -> Arrival:
        """Raises a Refusal, with what to tell them, if they don't come in."""
        command = command.strip()
        if not has_terminal:
            advice = WORD_NEEDS_TERMINAL if _is_word(command) else NO_COMMANDS
            raise Unusable(advice if command else NO_TERMINAL)
        player = key_holder(login.key.public_data, login.name) if login.key else guest(login.name)
        invited = self._admission.invitations is not None and not login.listed
        if invited and not self._admission.guest(player):
            try:
                return await self._receive_stranger(login, player, command)
            except Refusal as reason:
                self._lobby.log(f"Refused {login}: {str(reason) or 'left at the prompt'}")
                raise
        if command and not _is_word(command):
            raise Unusable(NO_COMMANDS)
        # A word that is out of date does no harm: friends paste the same line every time.
        return Arrival(await self._named(player), _code_in(letters(command)), invited, invited)

    async def _receive_stranger(self, login: Login, player: Player, typed: str) -> Arrival:
        # One word may be a mistyped invitation, and so may be asked for again.
        if not re.fullmatch(r"[\w-]*", typed) and not _is_word(typed):
            raise Unusable(NO_COMMANDS)
        admission = self._admission
        connection = self._connection
        connection.is_stranger = True
        word = await self._right_word(login, typed)
        connection.is_stranger = False
        if len(word) == codes.PRIVATE:
            return Arrival(await self._named(guest(login.name, word)), "", True, True)
        admission.check_room()
        player = await self._named(player)
        # The name may have taken long enough for the table to fill, or the word to be renewed.
        if not admission.invites(word):
            raise Refusal("That word has just run out. Ask for a new line.")
        return Arrival(player, _code_in(word), invited=True)

    async def _right_word(self, login: Login, typed: str) -> str:
        admission = self._admission
        origin = self._connection.origin
        for _ in range(_TRIES):
            if not typed:
                admission.check_rate(origin)
                typed = await self._ask("Invitation word: ")
            admission.check_rate(origin)
            # The whole line may have been pasted.
            word = letters(typed) or letters(typed.split()[-1])
            typed = ""
            is_private = len(word) == codes.PRIVATE and admission.guest(guest(login.name, word))
            if is_private or admission.invites(word):
                return word
            admission.count_wrong(origin)
            self._lobby.log(f"{login} gave a wrong word")
            self._prompt.say(WRONG if login.key else f"{WRONG}\r\n{_OR_CODE}")
        raise Refusal("Ask whoever invited you for a new line.")

    async def _named(self, player: Player) -> Player:
        if player.name != PLACEHOLDER and without_words(player.name) == player.name:
            return player
        known = self._admission.guest(player)
        if name := self._lobby.name_of(player.id) or (known and known.name):
            return player._replace(name=name)
        self._connection.allow_time_to_log_in()
        self._prompt.say("Welcome to cardtable.")
        while True:
            typed = await self._ask("Your name: ")
            try:
                return player._replace(name=self._read_free_name(typed))
            except Refusal as reason:
                self._prompt.say(str(reason))

    def _read_free_name(self, typed: str) -> str:
        if without_words(typed) != typed:
            raise Refusal("That looks like an invitation, not a name.")
        if len(typed) > LONGEST_NAME:
            raise Refusal(f"A name can have {LONGEST_NAME} characters at most.")
        name = read_name(typed)
        if name == PLACEHOLDER or not self._lobby.name_is_free(name):
            raise Refusal(f"{name} is taken. Choose another.")
        return name

    async def _ask(self, question: str) -> str:
        while (answer := await self._prompt.ask(question)) == "":
            pass
        if answer is None:
            raise Refusal("")
        return answer


def _is_word(command: str) -> bool:
    return len(found := letters(command)) == codes.TABLE or len(found) >= codes.PRIVATE


def _code_in(word: str) -> str:
    if len(word) == TABLE_WORD:
        return word[: codes.TABLE]
    return word if len(word) in (codes.TABLE, codes.PRIVATE) else ""
