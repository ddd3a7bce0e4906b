"""Names, devices and merging, below the screens."""

import json

import pytest

from cardtable.engine.refusal import Refusal
from cardtable.lobby import codes, credentials, membership, names
from cardtable.lobby.codes import Kind
from cardtable.lobby.lock import alone_in
from cardtable.lobby.players import OWNER, Player, holder_of, keyless
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from cardtable.storage import files, writer
from tests.lobby.night import command, dump


def join(visitor, other):
    """The first becomes the other, by a link."""
    visitor.accept_link(visitor.enter(str(other.new_link())))


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind.value])
def test_a_code_is_read_however_it_is_typed_and_kept_out_of_the_log(kind):
    code = codes.new(kind)
    for typed in (str(code), str(code).swapcase().replace("-", " "), f"ssh -t NAME@box {code} "):
        assert codes.read_pasted(typed) == code
    assert (str(code) in codes.without_words(f"as {code}.")) == (kind is Kind.TABLE)


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Ann", "Аnn", True),
        ("Ann", "A\u200bnn", True),
        ("Ann", "Ann\ufe0f\u3164", True),
        ("Ann", "ＡＮＮ", True),
        ("Bob", "Вob", True),
        ("Bill", "BiII", True),
        ("Tom", "Torn", True),
        ("Zoë", "Zoe\u0308", True),
        ("Olga", "01ga", True),
        ("Sol", "Soו", True),
        ("Ian", "ian", True),
        ("Ian", "Lan", False),
        ("Zoë", "Zoe", False),
        ("Аня", "Ann", False),
    ],
)
def test_which_names_look_the_same(one, other, alike):
    assert bool(names.looks(one) & names.looks(other)) == alike


async def test_a_name_goes_with_the_person(night):
    night.come("Eve", key="one").leave()
    Visitor(night.lobby, keyless("Bob"), "127.0.0.1").leave()
    night.restart()
    arrivals = (("Еve", "two"), ("Evie", "one"), ("Bob",), ("Computer",))
    called = [night.come(*each).player.name for each in arrivals]
    assert called == ["Еve (2)", "Eve", "Bob (2)", "Computer (2)"]
    eve = night.come("Eve", key="one")
    for taken in ("bob", "B\u200bob", "\u3164"):
        with pytest.raises(Refusal, match="is taken"):
            eve.rename(taken)
    eve.rename(" Evie\x1b ")
    assert eve.player.name == "Evie?" and night.lobby.name_is_free("Eve")


async def test_a_link_works_once_and_ends_by_either_clock(night, set_clock):
    ann = night.come("Ann")
    used, by_date, by_uptime = (ann.new_link() for _ in range(3))
    night.restart()
    phone = night.come("Phone")
    offer = phone.enter(str(used))
    assert offer.questions[-1] == "Become Ann? Ann's other devices will see your cards."
    phone.accept_link(offer)
    assert phone.player.id == ann.player.id and not membership.opened_by(night.lobby, used)
    assert not [line for line in dump(night.folder) + night.log if by_date.letters[:7] in line]
    set_clock(601)
    assert not membership.opened_by(night.lobby, by_date)
    set_clock(-86400)
    assert membership.opened_by(night.lobby, by_uptime)
    night.now += 601
    night.restart()
    with pytest.raises(Refusal, match="over ten minutes old"):
        night.come("Tablet").enter(str(by_uptime))


async def test_two_people_become_one_with_both_histories(night):
    for players in (("Ann", "Bob"), ("Phone", "Bob"), ("Ann", "Phone", "Bob")):
        await night.finish(*night.seat(*players))
    ann, phone, bob = night.visitors
    bob.talk.mute(phone.player.id, True)
    old_folder = phone.folder
    files.replace(old_folder / "settings.json", b"{}")
    with pytest.raises(Refusal, match="both have seats at one GOPS table"):
        phone.enter(str(ann.new_link()))
    phone.give_up(night.room.code)
    assert await night.games_of() == {"Ann": 2, "Phone": 2, "Bob": 3}

    assert phone.enter(str(ann.new_link())).questions[0].startswith("This device is already Phone")
    join(phone, ann)
    assert night.hung_up == [("Phone", "Phone is now Ann. Connect again.")]
    for _ in ("merged", "after a restart"):
        assert await night.games_of() == {"Ann": 2, "Bob": 3}
        phone = night.come("Phone")
        assert phone.player.name == "Ann" and night.lobby.name_is_free("Phone")
        assert len([table for table in phone.listings() if table.mine is not None]) == 3
        assert night.come("Bob").talk.is_muted(ann.player.id)
        night.restart()
    assert len(list(ann.folder.glob("finished/*"))) == 3 and (ann.folder / "settings.json").exists()
    assert not list(old_folder.rglob("*.*"))


async def test_a_dropped_device_is_a_stranger_even_if_it_was_the_first(night):
    laptop = night.come("Ann")
    phone = night.come("Phone")
    join(phone, laptop)
    link = laptop.new_link()
    mine, other = phone.devices()
    with pytest.raises(Refusal, match="using that device"):
        phone.drop_device(mine.credential.id)
    phone.drop_device(other.credential.id)
    assert night.hung_up == [("Ann", membership.DROPPED)]
    assert not membership.opened_by(night.lobby, link)
    for deed in (laptop.new_link, lambda: laptop.open("war", [""], {}, Terms())):
        with pytest.raises(Refusal, match="disconnected"):
            deed()
    night.restart()
    thief = night.come("Ann")
    assert thief.player.name == "Ann (2)" and thief.folder != phone.folder


async def test_a_browser_that_is_given_a_private_code_stays_that_person_after_a_yes(night):
    ann = Visitor(night.lobby, keyless("Ann"), "127.0.0.1")
    browser = holder_of(credentials.token("a secret", "Firefox"), "Nobody")
    visitor = Visitor(night.lobby, browser, "127.0.0.1")
    offer = visitor.enter(str(ann.player.private_code))
    assert "already Nobody" in offer.questions[0]
    assert membership.person_of(night.lobby, browser).name == "Nobody"
    visitor.accept_link(offer)
    night.restart()
    assert Visitor(night.lobby, browser, "127.0.0.1").player.id == ann.player.id
    stored = "".join(dump(night.folder))
    assert "a secret" not in stored and ann.player.private_code.letters not in stored


async def test_a_code_is_not_taken_as_a_name(night):
    ann = night.come("Ann")
    with pytest.raises(Refusal, match="not a name"):
        ann.rename(str(ann.new_private_code()))


@pytest.mark.parametrize("running", [True, False])
async def test_putting_someone_out_ends_alike_with_the_server_up_or_down(night, running):
    night.seat("Ann", "Bob")
    bob = night.visitors[1]
    join(night.come("Phone"), bob)
    link = bob.new_link()
    writer.finish()
    if not running:
        night.stop()
    assert "Bob is put out" in command(night.folder, "guests", "--remove", "bob").output
    assert "Bob" not in command(night.folder, "guests").output
    if running:
        await night.requests.catch_up()
        assert night.hung_up == [("Bob", membership.PUT_OUT)] * 2
    else:
        night.restart()
    night.room = night.lobby.rooms[night.room.code]
    await night.finish(night.come("Ann").attend(night.room.code))
    assert night.states == ["present", "given_up"] and night.match.header.stood_in == (1,)
    assert not membership.opened_by(night.lobby, link) and night.lobby.name_is_free("Bob")
    assert bob.player.id not in [night.come(name).player.id for name in ("Bob", "Phone")]


async def test_the_owner_links_a_person_and_tells_namesakes_apart(night):
    first, second = (Visitor(night.lobby, keyless("Bob"), "127.0.0.1") for _ in range(2))
    writer.finish()
    for flag in ("--link", "--remove"):
        refused = command(night.folder, "guests", flag, "bob")
        assert refused.exit_code == 1 and "fits 2 people" in refused.stderr
    tag = next(line.split()[0] for line in refused.stderr.splitlines() if line.endswith(" Bob"))
    for name, visitor in ((tag, first), ("Bob (2)", second)):
        said = command(night.folder, "guests", "--link", name).output
        await night.requests.catch_up()
        assert "PRIVATE" in said
        assert membership.opened_by(night.lobby, codes.read_pasted(said)).id == visitor.player.id


async def test_the_host_is_not_listed_as_a_guest_without_a_key(night):
    Visitor(night.lobby, Player(OWNER, "Zoe"), OWNER)
    writer.finish()
    said = command(night.folder, "guests").output
    assert "the host" in said and "no key" not in said


async def test_status_says_who_is_here_and_at_which_tables(night):
    await night.move(night.seat("Ann", "Bob", more=["easy"])[0])
    night.visitors[0].now_doing("playing GOPS")
    night.visitors[1].leave()
    writer.finish()
    with alone_in(night.folder):
        said = command(night.folder, "status").output
        found = json.loads(command(night.folder, "status", "--json").output)
    assert "Ann, playing GOPS" in said and "playing  Ann, Bob (away), 1 computer" in said
    assert list(found) == ["version", "running", "people", "tables"] and found["running"]
    assert found["people"] == [{"name": "Ann", "doing": "playing GOPS"}]
    assert "bid" not in str(found) and "seed" not in str(found)
    found = json.loads(command(night.folder, "status", "--json").output)
    assert not found["running"] and not found["people"] and len(found["tables"]) == 1


def test_the_owners_commands_create_nothing(tmp_path):
    assert "not running" in command(tmp_path / "server", "status").output
    assert command(tmp_path / "server", "guests", "--link", "Ann").exit_code == 1
    assert not list(tmp_path.iterdir())
