"""Who may come in: anyone, the keys in a file, those with an invitation, or both of the last."""

from typing import NamedTuple

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted
from cardtable.lobby import credentials
from cardtable.lobby.codes import Code, Kind
from cardtable.lobby.credentials import Credential
from cardtable.lobby.invitations import Invitations
from cardtable.lobby.limits import TokenBuckets
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.membership import OwnersRequests
from cardtable.lobby.people import Person
from cardtable.lobby.players import OWNER, Player
from cardtable.server.keys import Key, KeyList

STRUCK_OUT = "The server's owner has taken your key off the list."


class Login(NamedTuple):
    """What a transport has established. With invitations, that is not yet enough to come in."""

    name: str
    address: str
    key: Key | None = None
    listed: bool = False
    """The key is in the keys file, and its line allows this login."""
    token: Credential | None = None
    """A browser's, in place of a key."""

    @property
    def device(self) -> Credential | None:
        if self.key:
            return credentials.key(self.key.public_data, self.key.get_fingerprint())
        return self.token

    def __str__(self) -> str:
        return f"{self.name} from {self.address} {_how(self.device) or 'without a key'}"


class Arrival(NamedTuple):
    player: Player
    code: str = ""
    """Of a table to go to."""
    invited: bool = False
    """They have just given a right word, and will need none again."""
    news: str = ""
    """To show on their first screen."""


class Admission:
    def __init__(
        self, lobby: Lobby, keys_file: KeyList | None, invitations: Invitations | None
    ) -> None:
        self.keys_file = keys_file
        self.invitations = invitations
        self._lobby = lobby
        self._people = lobby.people
        self._limits = lobby.limits
        self._log = lobby.log
        self._tries = TokenBuckets(self._limits.wrong_words / 60, self._limits.wrong_words)
        self._requests = OwnersRequests(lobby)

    # Keys, and the people whom they let in

    @property
    def needs_listed_key(self) -> bool:
        return self.keys_file is not None and self.invitations is None

    def check_key(self, key: Key | None, address: str) -> bool:
        """Whether it is listed. Raises a Refusal if no word could let it in either."""
        if self.keys_file is None:
            return False
        listed = self.keys_file.lists(key.public_data if key else None, address)
        if self.needs_listed_key and not listed:
            raise Refusal("it is not in the keys file" if key else "only listed keys get in")
        return listed

    def expects_another_key(self, login: Login) -> bool:
        """Whether to refuse this unlisted key, so that a listed friend's client tries its next."""
        named = self._people.named(login.name)
        if self.keys_file is None or named is None or self.lets_in(login):
            return False
        return _has_one_of(named, self.keys_file.keys())

    def lets_in(self, login: Login) -> bool:
        """Whether they need no word."""
        if self.invitations is None or login.listed:
            return True
        return login.device is not None and self._admits_device(login.device, login.address)

    def admits(self, person: Person, address: str) -> bool:
        """Whether this person's devices need no word."""
        if self.invitations is None or person.invited or person.id == OWNER:
            return True
        if self.keys_file is None:
            return False
        return _has_one_of(person, self.keys_file.admitted_from(address))

    def objection(self, login: Login, player: Player | None) -> str:
        """Why someone must go, now that the keys file has changed. Empty if they may stay."""
        try:
            listed = self.check_key(login.key, login.address)
        except Refusal:
            return STRUCK_OUT
        if login.listed:
            return "" if listed else STRUCK_OUT
        if listed or player is None or player.device is None:
            return ""
        return "" if self._admits_device(player.device, login.address) else STRUCK_OUT

    def _admits_device(self, credential: Credential, address: str) -> bool:
        """One that is not in the keys file."""
        person = self._people.holder_of(credential.id)
        if person is None:
            return False
        if person.devices[credential.id].was_listed and not person.invited:
            return False
        return self.admits(person, address)

    # Words

    def check_rate(self, origin: str) -> None:
        """Before looking at a word, or a refusal would still tell a right one from a wrong one."""
        if wait := self._tries[origin].wait(1):
            raise Refusal(f"Too many wrong words. Try again in {int(wait) + 1} s.")

    def count_wrong(self, origin: str) -> None:
        self._tries[origin].spend(1)

    def invites(self, code: Code) -> bool:
        """Whether this lets a stranger in now."""
        if self.invitations is None:
            return False
        self._read_word(self.invitations)
        if code.kind is Kind.ROOM_INVITATION and code.table not in self._lobby.rooms:
            return False
        return self.invitations.is_right(code)

    def check_room(self) -> None:
        guests = [person for person in self._people if person.invited]
        if len(guests) >= self._limits.guests:
            most = counted(self._limits.guests, "guest")
            raise Refusal(f"The server is at its limit of {most}. Its owner can make room.")

    async def note(self, arrival: Arrival, login: Login) -> None:
        """Log an arrival, and remember how they came to be let in."""
        player = arrival.player
        person = self._people[player.id]
        how = _how(player.device) or "as a guest"
        self._log(f"{player.name} came in from {login.address} {how}")
        # The standings would slow the server's start, and should be ready before they are opened.
        self._lobby.scores.prepare()
        if arrival.invited:
            person.invited = True
            self._people.save(person)
        if login.listed and login.device and (device := person.devices.get(login.device.id)):
            device.was_listed = True
            self._people.save_device(person, device)
        if arrival.news:
            self._people.leave_news(person.id, arrival.news)

    async def catch_up_with_owner(self) -> None:
        """With what `cardtable guests` has done."""
        if self.invitations:
            self._read_word(self.invitations)
        await self._requests.catch_up()

    def tidy(self) -> None:
        self._tries.tidy()

    def _read_word(self, invitations: Invitations) -> None:
        before = invitations.word
        try:
            invitations.read()
        except Refusal as reason:
            if before:
                self._log(f"{reason}. Until then, no newcomer gets in")
        if invitations.word != before:
            if invitations.word:
                self._log("The invitation was renewed")
            self._lobby.invitation_changed()


def _has_one_of(person: Person, keys: set[bytes]) -> bool:
    return any(credentials.key(key).id in person.devices for key in keys)


def _how(device: Credential | None) -> str:
    """For the log. Empty for someone with neither key nor browser."""
    if device and device.kind is credentials.Kind.KEY:
        return f"with key {device.label}"
    return "in a browser" if device and device.kind is credentials.Kind.TOKEN else ""
