"""The host's shared games, in their own History."""

from cardtable.engine.catalogue import load
from cardtable.lobby.own_games import OwnGames
from cardtable.lobby.players import OWNER, Player
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from cardtable.storage import writer
from cardtable.storage.home import Home
from tests.lobby.night import SHORT


async def play(night, friend):
    table = night.come(friend).open("gops", [""], SHORT, Terms())
    night.room = night.lobby.rooms[table.code]
    own = Visitor(night.lobby, Player(OWNER, "Zoe"), OWNER).enter(table.code)
    await night.move(own)
    writer.finish()
    unfinished = set(night.folder.parent.glob("[gf]*/*.txt"))
    await night.finish(own, table)
    writer.finish()
    writer.finish()
    return unfinished


async def test_each_is_copied_once_when_it_is_over_under_the_local_name(night):
    home = Home(night.folder.parent)
    home.settings.put("name", "Ann")
    old_save = night.folder / "players/owner/games/alone.txt"
    old_save.parent.mkdir(parents=True)
    old_save.write_text("a save")
    await play(night, "Bob")
    for _ in range(2):
        night.restart()
        OwnGames(night.lobby.store, home).start()
    before_the_end = await play(night, "Ann")
    assert len(before_the_end) == 2 and (home.saves.games / "alone.txt").read_text() == "a save"
    games = [load(path.read_text()) for path in home.saves.finished.iterdir()]
    sat = sorted([seat.name for seat in game.header.seats] for game in games)
    assert sat == [["Ann (2)", "Ann"], ["Bob", "Ann"]]
