"""One terminal's stay in a room, in a seat or as a spectator, for as many games as it lasts."""

from collections.abc import Callable, Collection, Sequence
from math import ceil

from cardtable.engine.catalogue import game_names
from cardtable.engine.options import Options
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import Seat, SeatState
from cardtable.engine.text import counted, listed
from cardtable.lobby import clocks
from cardtable.lobby.addresses import Invitation
from cardtable.lobby.listing import ListedTable, Presence, listing
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.players import Notice, Player
from cardtable.lobby.room import Room, Terms
from cardtable.lobby.talk import Talk
from cardtable.storage.standings import Evening, Who, evening
from cardtable.table.access import SeatAccess
from cardtable.table.seating import Place
from cardtable.table.table import Table


class Attendance:
    """The seat is whichever the player holds, so there is no way to ask for another's."""

    def __init__(self, lobby: Lobby, room: Room, player: Player) -> None:
        self._lobby = lobby
        self._room = lobby.unshelve(room)
        self._player = player
        self._watcher: Callable[[], object] | None = None
        self._access: SeatAccess | None = None
        self._table_of_access: Table | None = None
        self.talk = Talk(lobby, player, room)
        self.meanwhile = ""
        """What happened while this player was away, to be told once."""
        if not room.here:
            room.seating.wait_for(())  # No clock runs in an empty room.
        if room.regrouping and not room.here and room.belongs_to(player.id):
            room.regroup_by = room.seating.clock() + lobby.limits.turn_time
            room.held_until = room.seating.clock() + lobby.limits.away_time
        room.terminals[self] = player
        self._hear_opener()
        if self.seat is not None:
            if room.table and room.seating[self.seat].state is not SeatState.PRESENT:
                lobby.log(f"{player.name} is back at {room}")
            if not room.table:
                room.seating[self.seat].seat = Seat(player.name)
            room.seating.hear(self.seat)
            news = [self._catch_up(room.seating[self.seat]), self._regrouping_news()]
            self.meanwhile = ". ".join(filter(None, news))
        lobby.update(room)

    @property
    def void(self) -> bool:
        """The room has closed, or the seat was given up from another terminal."""
        return self not in self._room.terminals

    @property
    def was_sent_out(self) -> bool:
        return self._player.id in self._room.sent_out

    @property
    def is_host(self) -> bool:
        return not self.void and self._room.host == self._player.id

    @property
    def host_name(self) -> str:
        host = self._lobby.people.get(self._room.host)
        return host.name if host else ""

    @property
    def seat_holders(self) -> dict[str, str]:
        """The names, by id, of those who have a seat in this game or the next."""
        seating = self._room.seating
        places = [place for place in (*seating, *seating.newcomers) if place.held]
        return {place.player: place.seat.name for place in places}

    @property
    def others(self) -> list[Presence]:
        """Those who have a seat, are watching, or have spoken lately."""
        room = self._room
        found = {
            player: Presence(player, name, "" if room.has(player) else "away")
            for player, name in self.seat_holders.items()
        }
        for each in room.spectators:
            found.setdefault(each.id, Presence(each.id, each.name, "watching"))
        for said in room.chat.said:
            found.setdefault(said.player, Presence(said.player, said.name, "gone"))
        return [each for each in found.values() if each.player != self._player.id]

    @property
    def seat(self) -> int | None:
        return None if self.void else self._room.seating.seat_of(self._player.id)

    @property
    def code(self) -> str:
        return self._room.code

    @property
    def listing(self) -> ListedTable:
        return listing(self._room, self._player.id)

    @property
    def invitation(self) -> Invitation:
        """It leads here for as long as the room lasts."""
        return self._lobby.invitation(self._player.id, self._room.code)

    def next_address(self) -> None:
        self._lobby.change_address(self._player.id)

    @property
    def score(self) -> Evening:
        """Over all of this room's games."""
        people = self._lobby.people

        def who_is(person: str, name: str) -> Who:
            person = people.current_id(person)
            return Who(person, people.name_of(person) or name)

        installed = game_names()
        return evening(
            each.counted(who_is) for each in self._room.results if each.game in installed
        )

    async def rating_line(self) -> str:
        """What the game that has just ended did to this player's rating, or nothing."""
        room = self._room
        if self.seat is None or not (room.over and room.results):
            return ""
        return await self._lobby.scores.rating_line(room.results[-1], self.seat)

    @property
    def unsaved(self) -> str:
        return self._lobby.store.writer.trouble

    @property
    def sits_next(self) -> bool:
        """This spectator has a computer's seat in the next game."""
        return any(place.player == self._player.id for place in self._room.seating.newcomers)

    @property
    def watching(self) -> list[str]:
        return [each.name for each in self._room.spectators]

    @property
    def until_may_start(self) -> float | None:
        """Seconds: 0 for the host, and None for a spectator. A silent host holds nobody up."""
        room = self._room
        now = room.seating.clock()
        if self.is_host:
            return 0
        if self.seat is None:
            return None
        if room.is_held:
            return room.held_until - now
        hosts_seat = room.seating.seat_of(room.host)
        heard = room.opener_heard if hosts_seat is None else room.seating[hosts_seat].heard
        return max(0, heard + self._lobby.limits.turn_time - now)

    @property
    def holdups(self) -> list[clocks.Holdup]:
        return clocks.holdups(self._room, self._lobby.limits)

    def watch(self, watcher: Callable[[], object] | None) -> None:
        """Call `watcher` when seats change. It may be called from another player's session."""
        if self._watcher:
            self._room.watchers.remove(self._watcher)
        self._watcher = watcher
        if watcher:
            self._room.watchers.append(watcher)

    def access(self) -> SeatAccess:
        """The same one for as long as the table and the seat are the same."""
        table = self._entered().table
        seats = () if self.seat is None else (self.seat,)
        if table is None:
            raise Refusal("The game has not started")
        access = self._access if self._table_of_access is table else None
        if access is None or access.seats != seats or access.revoked:
            access = SeatAccess(table, seats, on_server=True)
            self._access = access
            self._table_of_access = table
        return access

    def current_access(self) -> SeatAccess | None:
        """None before the deal."""
        return self.access() if self._room.table else None

    def touch(self) -> bool:
        """Call on each key or click. True if it took the seat back, and so must make no move."""
        room = self._room
        seat = self.seat
        self._hear_opener()
        if seat is None:
            return False
        place = room.seating[seat]
        stood_in = place.state is SeatState.STOOD_IN
        changed = room.seating.hear(seat)
        if changed or place.played_for:
            self.meanwhile = self._catch_up(place)
            self._lobby.update(room)
        return stood_in

    def set_cramped(self, cramped: bool) -> None:
        """Whether this terminal's window is too small for the table."""
        seat = self.seat
        if seat is not None and self._room.seating[seat].cramped != cramped:
            self._room.seating[seat].cramped = cramped
            self._lobby.tick(self._room)

    def sit(self, seat: int | None = None) -> None:
        """Before the deal, take a seat or swap for one. After it, have a computer's next time."""
        room = self._entered()
        mine = self.seat
        had_free_seat = bool(room.seating.free)
        places = room.seating.places
        if mine is None:
            if not room.belongs_to(self._player.id):
                self._lobby.make_room_for(self._player.id)
            if room.table:
                room.sit_next(self._player)
            else:
                room.sit(self._player, seat)
                self._lobby.log(f"{self._player.name} sat down at {room}")
        elif room.table:
            raise Refusal("Seats can be changed between games")
        elif seat is not None and seat in range(len(places)):
            places[mine], places[seat] = places[seat], places[mine]
        if had_free_seat and not room.seating.free:
            self._lobby.start(room)
        else:
            self._lobby.update(room)

    @property
    def may_stand_up(self) -> bool:
        """Only the opener has a place in a room without having a seat."""
        return self._room.opener == self._player.id and not self._room.started

    def stand_up(self) -> None:
        """Free one's seat before the deal, and stay to host and watch."""
        room = self._entered()
        if self.seat is None or not self.may_stand_up:
            raise Refusal("Only whoever opened the table can stand up, before the deal")
        room.vacate(self.seat, by_choice=True)
        self._lobby.update(room)

    def start(self, *, only_those_here: bool = False) -> None:
        """Deal, with computers in the free seats, or else at as small a table as will do."""
        room = self._entered()
        if room.table:
            raise Refusal("The game has started")
        self.check_host("start the game")
        if not (room.here if only_those_here else room.seating.people):
            raise Refusal("Nobody has sat down yet")
        if only_those_here:
            room.shrink()
        room.fill()
        self._lobby.start(room)

    def change_game(
        self,
        game: str,
        others: Sequence[str],
        options: Options,
        terms: Terms,
        sitting_out: Collection[str] = (),
    ) -> None:
        """Take the whole room to wait for another game. `others` is as for opening a table."""
        room = self._entered()
        self.check_may_change_game()
        terms.check()
        room.change_game(game, ["", *others], options, sitting_out)
        for player in sitting_out:
            self._lobby.tell(player, Notice(f"You sit out this game of {room.title}"))
        room.terms = terms
        self._lobby.log(f"{self._player.name} made it {room}")
        news = f"{self._player.name} has chosen {room.title}"
        for seat in set(room.here) - {self.seat}:
            self._lobby.tell(room.seating[seat].player, Notice(news))
        self._lobby.tell_absent(room, f"{news}. It is in the lobby")
        self._lobby.update(room)

    def check_may_change_game(self) -> None:
        """At the result any player may, unless the host's link has just dropped."""
        room = self._entered()
        if self.seat is None and not self.is_host:
            raise Refusal("Only the players can choose the game")
        if room.table and not room.over:
            raise Refusal("A game is under way")
        if not room.table or room.is_held:
            self.check_host("change the game")

    def check_host(self, deed: str) -> None:
        if self.until_may_start != 0:
            raise Refusal(f"Only {self.host_name or 'the players'} can {deed}")

    def may_send_out(self, player: str) -> bool:
        room = self._room
        return self.is_host and player not in (self._player.id, room.opener, *room.sent_out)

    def send_out(self, player: str) -> None:
        room = self._entered()
        if not self.is_host:
            raise Refusal(f"Only {self.host_name or 'the host'} can send someone out")
        if not self.may_send_out(player):
            raise Refusal("Whoever opened this table, or is its host, can't be sent out")
        self._lobby.send_out(room, player)

    def nudge(self) -> str:
        """Ring for those whom the table is waiting for. Gives their names."""
        room = self._entered()
        lobby = self._lobby
        me = self._player
        if self.seat is None:
            raise Refusal("Only the players can nudge")
        awaited = [each.seat for each in self.holdups if each.waited is not None]
        seats = [seat for seat in awaited if seat != self.seat]
        if not seats:
            raise Refusal("The table is waiting for nobody else")
        if wait := lobby.nudges[me.id].wait(1):
            raise Refusal(f"You can nudge again in {int(wait) + 1} s")
        lobby.nudges[me.id].spend(1)
        notice = Notice(f"{me.name} is waiting for you at {self.listing.rules.title}", bell=True)
        for player in [room.seating[seat].player for seat in seats]:
            if me.id not in lobby.people.muted_by(player):
                lobby.tell(player, notice)
        return listed(room.seating.sitters[seat].name for seat in seats)

    def let_computer_play(self, seat: int) -> None:
        """Let a computer play for someone who has been away or idle too long, until they return."""
        room = self._entered()
        if self.seat is None:
            raise Refusal("Only the players can hand a seat to a computer")
        if room.terms.slow and not room.over:
            raise Refusal("Nobody is played for at a slow table")
        holdup = next((each for each in self.holdups if each.seat == seat), None)
        if holdup is None or seat == self.seat or room.table is None:
            raise Refusal("Nobody is holding up the table")
        name = room.seating.sitters[seat].name
        if holdup.grace is None:
            silence = self._lobby.limits.turn_time
            raise Refusal(f"{name} is here. A computer may play after {silence} s without a key")
        if holdup.grace:
            raise Refusal(f"{name} has {int(holdup.grace) + 1} s more to come back")
        self._lobby.log(f"{self._player.name} handed {name}'s seat at {room} to a computer")
        room.table.replace(seat, SeatState.STOOD_IN)
        self._lobby.update(room)

    def close(self, *, on_purpose: bool = False) -> None:
        """Leaving on purpose frees the seat before a room's first deal, unless it is slow."""
        room = self._room
        seat = self.seat
        lobby = self._lobby
        me = self._player
        self.watch(None)
        self.talk.watch(None)
        if self._access:
            self._access.leave()
        if not room.terminals.pop(self, None):
            return
        seating = room.seating
        if not room.has(me.id):
            seating.newcomers = [place for place in seating.newcomers if place.player != me.id]
        if me.id == room.opener and not room.has(me.id):
            room.held_until = 0 if on_purpose else seating.clock() + lobby.limits.away_time
        if seat is not None and not room.has(me.id):
            lobby.log(f"{me.name} {'left' if on_purpose else 'is away from'} {room}")
            seating.lose(seat)
            seating[seat].parked = on_purpose
            if on_purpose and not (room.table or room.terms.slow or room.results):
                lobby.give_up(room, me.id)
            elif on_purpose and room.over and seating.people == (seat,) and not room.terminals:
                lobby.close(room)
        lobby.update(room)

    def _hear_opener(self) -> None:
        if self._player.id == self._room.opener:
            self._room.opener_heard = self._room.seating.clock()

    def _regrouping_news(self) -> str:
        room = self._room
        if not (room.regrouping and room.terms.clock and room.waiting and clocks.missing(room)):
            return ""
        seconds = ceil(room.regroup_by - room.seating.clock())
        most = counted(ceil(seconds / 60), "minute") if seconds > 60 else f"{seconds} s"
        wait = f"The server has restarted. Clocks wait for everyone, for {most} at most"
        return wait if seconds > 0 else ""

    def _entered(self) -> Room:
        if self.void:
            raise Refusal("You are no longer at that table")
        return self._room

    def _catch_up(self, place: Place) -> str:
        if not self._room.table:
            return ""
        step = len(self._room.table.match.played)
        played_for = place.played_for
        missed = step - place.seen
        place.seen = step
        place.played_for = 0
        by_computer = f"computer made {counted(played_for, 'move')} for you"
        if missed <= 0:
            return f"A {by_computer}" if played_for else ""
        moves = f"You missed {counted(missed, 'move')}"
        return f"{moves}, and a {by_computer}" if played_for else moves
