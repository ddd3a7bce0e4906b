"""Talking, below the screens."""

import pytest

from cardtable.engine.refusal import Refusal
from cardtable.lobby.chat import KEPT
from cardtable.lobby.players import keyless
from cardtable.lobby.visitor import Visitor
from tests.lobby.night import dump


def heard(talk):
    return [f"{said.name}: {said.text}" for said in talk.heard]


async def test_a_rooms_messages_stay_in_it_as_text_and_outlast_a_restart(night):
    ann, _ = night.seat("Ann", "Bob")
    cy = night.come("Cy")
    ann.talk.say("\x1b]2;x\x07 [b]hi[/]\r\nBob: \u202eno\ud800")
    cy.talk.say("anyone?")
    assert heard(night.visitors[0].talk) == ["Cy: anyone?"]
    night.restart()
    bob = night.come("Bob").attend(night.room.code)
    assert heard(bob.talk) == ["Ann: ?]2;x? [b]hi[/] Bob: ?no?"]
    assert not [line for line in night.log if "hi" in line or "anyone" in line]


async def test_messages_are_limited_in_length_rate_and_number(night):
    ann, _ = night.seat("Ann", "Bob")
    for text, reason in (("x" * 201, "200 characters at most"), (" \t", "nothing to send")):
        with pytest.raises(Refusal, match=reason):
            ann.talk.say(text)
    for _ in range(5):
        ann.talk.say("x" * 200)
    with pytest.raises(Refusal, match=r"Too many messages. Try again in [34] s"):
        night.come("Ann").talk.say("from another terminal")
    for number in range(KEPT):
        night.now += 3.01
        ann.talk.say(str(number))
    assert heard(ann.talk) == [f"Ann: {number}" for number in range(KEPT)]
    night.stop()
    assert len([line for line in dump(night.folder) if 'INTO "messages"' in line]) == KEPT


async def test_only_what_others_have_said_since_is_unread_after_a_restart(night):
    ann, bob = night.seat("Ann", "Bob")
    ann.talk.say("one")
    bob.talk.mark_read()
    ann.talk.say("two")
    bob.talk.say("three")
    night.restart()
    assert night.come("Bob").attend(night.room.code).talk.unread == 1


async def test_muting_is_private_and_lasts(night):
    ann, bob = night.seat("Ann", "Bob")
    ann.talk.say("one")
    ((other, name, _),) = bob.others
    bob.talk.mute(other, True)
    assert name == "Ann" and heard(ann.talk) == ["Ann: one"]
    night.restart()
    bob = night.come("Bob").attend(night.room.code)
    assert heard(bob.talk) == []
    bob.talk.mute(other, False)
    assert heard(bob.talk) == ["Ann: one"]


@pytest.mark.parametrize(
    "text", ["👨\u200d👩\u200d👧", "می\u200cخواهم", "🩷", "\U0001faee", "я" * 200]
)
async def test_joiners_and_characters_that_python_does_not_know_are_kept(night, text):
    ann, _ = night.seat("Ann", "Bob")
    ann.talk.say(text)
    night.restart()
    assert heard(night.come("Bob").attend(night.room.code).talk) == [f"Ann: {text}"]


async def test_muting_follows_someone_with_no_key_who_comes_back_by_their_code(night):
    ann = night.come("Ann")
    eve = Visitor(night.lobby, keyless("Eve"), "127.0.0.1")
    ann.talk.mute(eve.player.id, True)
    eve.leave()
    night.restart()
    again = Visitor(night.lobby, keyless("Someone"), "127.0.0.1")
    again.enter(str(eve.player.private_code))
    again.talk.say("me again")
    assert heard(night.come("Ann").talk) == [] and heard(again.talk) == ["Eve: me again"]
