"""The chat, as it is typed into and read in a terminal."""

import time

from cardtable.lobby.players import Player
from tests.server.clients import until

FAMILY = "👨\u200d👩\u200d👧"
PERSIAN = "می\u200cخواهم"


def paste(client, text):
    client.send(f"\x1b[200~{text}\x1b[201~".encode())


async def test_what_is_pasted_or_typed_arrives_whole_or_says_why_not(hosting):
    host = await hosting(messages=1000)
    ann, bob = await host.join("ann"), await host.join("bob", size=(200, 50))
    bob.press("l")
    ann.press("/")
    said = host.lobby.chat.said
    for text in ("я" * 150, "one\r\ntwo\nthree\n", f"{FAMILY} {PERSIAN} 🩷"):
        paste(ann, text)
        ann.press("enter")
    ann.press(FAMILY, "🩷", "enter")
    await until(lambda: len(said) == 4)
    assert [each.text for each in said] == [
        "я" * 150,
        "one two three",
        f"{FAMILY} {PERSIAN} 🩷",
        f"{FAMILY}🩷",
    ]
    await until(lambda: all(each.text.encode() in bob.raw for each in list(said)[2:]))
    paste(ann, "start " + "word " * 50)
    await ann.sees("200 characters at most")
    ann.press("enter")
    await bob.sees("Ann: start word")
    assert len(said[-1].text) == 200


async def test_scrolling_back_stays_put_and_old_messages_say_when_they_were_sent(host):
    chat = host.lobby.chat
    for number in range(12):
        chat.add(Player("x", f"Alexandra Smith-{'AB'[number % 2]}"), f"line {number}.")
    chat.said[-1] = chat.said[-1]._replace(sent=time.time() - 3 * 86400)
    ann = await host.join("ann")
    ann.press("/")
    await ann.sees(r"Smith-A: line 10\..*\n.*Smith-B: \(3 days ago\) line 11\.")
    ann.press("\x1b[5~")
    await ann.sees(r"line 4\.")
    chat.add(Player("x", "Bob"), "news")
    await ann.sees("1 new ▼")
    assert "line 4." in ann.text and host.app("Ann").visitor.talk.unread == 1
    await ann.click("1 new")
    await ann.sees("Bob: news")
    await until(lambda: host.app("Ann").visitor.talk.unread == 0)


async def test_the_field_stays_in_view_under_a_phones_keyboard(host):
    ann, bob = await host.pair(size=(46, 30))
    cy = await host.join("cy", size=(46, 30))
    dee = await host.join("dee", size=(46, 30))
    await dee.open_table()
    for client in (bob, cy, dee):
        client.press("/")
        await client.sees("Say something")
        client.channel.change_terminal_size(46, 12)
        client.screen.resize(12, 46)
        client.press("quiet")
        await client.sees(r"quiet\s+Enter Send")
    bob.press("enter")
    await ann.sees("Bob: quiet")
