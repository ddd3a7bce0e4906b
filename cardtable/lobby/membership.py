"""Who belongs to the server: coming in, adding and dropping devices, merging, being put out."""

import asyncio
from contextlib import suppress

from cardtable.engine.refusal import Refusal
from cardtable.lobby import codes, credentials, database
from cardtable.lobby.codes import Code
from cardtable.lobby.credentials import Credential
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.moments import Moment
from cardtable.lobby.people import Person
from cardtable.lobby.players import OWNER, Notice, Player
from cardtable.lobby.requests import Deed, Request, read_requests
from cardtable.storage import files

PUT_OUT = "The server's owner has put you out."
DROPPED = "This device has been dropped, from another of yours."
LINK_ENDED = "That device link has been used, or is over ten minutes old. Ask for a new one."


def person_of(lobby: Lobby, player: Player) -> Person | None:
    """Only what they have proved counts, and never their name."""
    if player.device is None:
        return lobby.people.get(player.id)
    return lobby.people.holder_of(player.device.id)


def arrive(lobby: Lobby, player: Player) -> Player:
    """The player as the server knows them. A newcomer becomes a person here."""
    people = lobby.people
    now = lobby.now()
    with lobby.store.db.together():
        person = person_of(lobby, player) or people.add(player.id, now)
        if not person.holds_name:
            people.give_name(person, person.name or player.name)
        if player.device:
            people.use_device(person, player.device, now.date)
        if player.private_code:
            people.use_device(person, credentials.private_code(player.private_code), now.date)
        people.see(person, now)
    return player._replace(id=person.id, name=person.name)


def opened_by(lobby: Lobby, code: Code) -> Person | None:
    """Whom a private code or a device link makes its user."""
    if code.kind is codes.Kind.PRIVATE:
        return lobby.people.holder_of(credentials.private_code(code).id)
    person_id = lobby.store.links.person_of(credentials.link_id(code), lobby.now())
    return lobby.people.get(person_id) if person_id else None


def needs_a_yes(lobby: Lobby, player: Player, code: Code) -> bool:
    """Whether the code goes by `link_questions` and `use_link`, and not by `come_back`.

    A private code does in a browser that is someone else, who would lose that browser for good.
    """
    if code.kind is codes.Kind.LINK:
        return True
    return player.in_a_browser and person_of(lobby, player) not in (None, opened_by(lobby, code))


def come_back(lobby: Lobby, player: Player, code: Code) -> Player:
    """As the holder of this private code. A browser stays that person, and a key does not."""
    person = opened_by(lobby, code)
    if person is None:
        raise Refusal("Nobody has that private code")
    device = player.device
    if device and device.kind is credentials.Kind.TOKEN:
        if device.id not in person.devices:
            _make_way_for_a_browser(lobby, person)
        lobby.people.use_device(person, device, lobby.now().date)
    else:
        device = credentials.private_code(code)
    return Player(person.id, person.name or player.name, code, device)


def _make_way_for_a_browser(lobby: Lobby, person: Person) -> None:
    """Each new address of the server needs a new token, so old ones would pile up for ever."""
    browsers = [d for d in person.devices.values() if d.credential.kind is credentials.Kind.TOKEN]
    if browsers and not person.has_room_for_devices(1):
        drop_device(lobby, person, min(browsers, key=lambda device: device.used).credential)


def new_link(lobby: Lobby, person: Person) -> Code:
    lobby.people.check_room_for_devices(person, 1)
    code = codes.new(codes.Kind.LINK)
    lobby.store.links.add(credentials.link_id(code), person.id, lobby.now())
    lobby.log(f"{person.name} made a device link")
    return code


def link_questions(lobby: Lobby, player: Player, code: Code) -> list[str]:
    """What to say before a link is used, ending in the question. Raises if it can't be used."""
    person, other = _checked_link(lobby, player, code)
    question = f"Become {person.name}? {person.name}'s other devices will see your cards."
    if other is None:
        return [question]
    merging = f"This device is already {other.name}. The two will be one, with both histories."
    return [merging, question]


def use_link(lobby: Lobby, player: Player, code: Code) -> Player:
    """After a yes. Gives the player as the link's person."""
    person, other = _checked_link(lobby, player, code)
    is_link = code.kind is codes.Kind.LINK
    if not is_link and other is None:
        return come_back(lobby, player, code)
    with lobby.store.db.together():
        if is_link:
            lobby.store.links.end(credentials.link_id(code))
        if other:
            _merge(lobby, other, person)
        assert player.device
        lobby.people.use_device(person, player.device, lobby.now().date)
    lobby.log(f"{person.name} has a new device")
    used = "device link" if is_link else "private code"
    lobby.tell(person.id, Notice(f"A {used} of yours has just been used"))
    return player._replace(id=person.id, name=person.name or player.name)


def _checked_link(lobby: Lobby, player: Player, code: Code) -> tuple[Person, Person | None]:
    """The link's person, and whoever else this device already is."""
    person = opened_by(lobby, code)
    other = person_of(lobby, player)
    if person is None:
        raise Refusal(LINK_ENDED)
    if other is person:
        raise Refusal(f"This device is {person.name} already. Use the link on the new one.")
    if player.device is None or (other and other.id == OWNER):
        raise Refusal("The host can't become anyone else. Make the link here instead.")
    if other:
        lobby.people.check_room_for_devices(person, len(other.devices))
    elif code.kind is codes.Kind.LINK:
        lobby.people.check_room_for_devices(person, 1)
    for room in lobby.rooms.values():
        if other and {person.id, other.id} <= room.seat_holders:
            both = f"{person.name} and {other.name} both have seats at one {room.title} table"
            raise Refusal(f"{both}. Give one up first.")
    return person, other


def _merge(lobby: Lobby, person: Person, into: Person) -> None:
    lobby.log(f"{person.name} and {into.name} are one person now")
    for visit in lobby.visits_of(person.id):
        lobby.disconnect(visit, f"{person.name} is now {into.name}. Connect again.")
    lobby.store.links.end_all_of(person.id)
    lobby.people.merge(person, into)
    lobby.chat.follow_merges(lobby.people.current_id)
    for room in tuple(lobby.rooms.values()):
        was_there = person.id in room.seat_holders or person.id == room.opener
        room.follow_merges(lobby.people.current_id)
        if into.id == room.opener:
            room.sent_out.discard(into.id)
        if into.id in room.sent_out and (room.has(into.id) or room.belongs_to(into.id)):
            with suppress(Refusal):
                lobby.give_up(room, into.id, by_choice=False)
        elif was_there:
            lobby.update(room)
    lobby.store.merge_folders()
    lobby.scores.discard()
    lobby.scores.prepare()


def drop_device(lobby: Lobby, person: Person, credential: Credential) -> None:
    """Their links end too, since that device may have made them."""
    with lobby.store.db.together():
        lobby.people.drop_device(person, credential.id)
        lobby.store.links.end_all_of(person.id)
    lobby.log(f"{person.name} dropped a device")
    for visit in lobby.visits_of(person.id):
        device = visit.player.device
        if device and device.id == credential.id:
            lobby.disconnect(visit, DROPPED)


def put_out(lobby: Lobby, person: Person) -> None:
    lobby.log(f"{person.name} is put out")
    with lobby.store.db.together():
        lobby.store.links.end_all_of(person.id)
        for visit in lobby.visits_of(person.id):
            lobby.disconnect(visit, PUT_OUT)
        lobby.people.put_out(person)
        lobby.free_seats_of(person.id)


class OwnersRequests:
    """Does what `cardtable guests` has asked for, also while the server was down."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._done = 0
        """The number of the last one. On a full disk, its row can't be deleted yet."""
        self._obey(lobby.store.requests_at_start)

    async def catch_up(self) -> None:
        # A database that is locked or can't be read is reported when something is written to it.
        with suppress(Refusal):
            self._obey(await asyncio.wrap_future(files.DISK.submit(self._read)))
        self._lobby.store.links.end_expired(self._lobby.now())

    def _read(self) -> list[Request]:
        with database.opened(self._lobby.store.folder, database.BRIEFLY) as db:
            return read_requests(db)

    def _obey(self, requests: list[Request]) -> None:
        lobby = self._lobby
        for request in requests:
            if request.number <= self._done:
                continue
            self._done = request.number
            person = lobby.people.get(lobby.people.current_id(request.person))
            with lobby.store.db.together():
                lobby.store.forget_request(request)
                if person is None or person.gone:
                    continue
                if request.deed == Deed.PUT_OUT:
                    put_out(lobby, person)
                else:
                    made = Moment(request.made, lobby.now().uptime)
                    lobby.store.links.add(request.link, person.id, made)
