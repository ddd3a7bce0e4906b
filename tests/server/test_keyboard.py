"""A client's keys and clicks, on their way to the app."""


async def test_a_packet_of_keys_and_the_click_that_gives_the_focus(host):
    ann = await host.join("ann")
    ann.send("щ".encode())
    await ann.sees("two-colour")
    ann.send(b"\x1b?")
    await ann.sees("Each bout")
    ann.send(b"\x1b\x0c")
    await ann.sees("Standings")
    y, line = next((y, line) for y, line in enumerate(ann.screen.display, 1) if "Standings" in line)
    click = "\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(line.index("Standings") + 1, y)
    ann.send(f"\x1b[O\x1b[I{click}o".encode())
    await ann.sees("two-colour")
    ann.send(f"\x1b{click}".encode())
    await ann.sees("No finished")
    ann.send(b"\x1b\x1bs\x03")
    assert await ann.ended() == 0
    assert ann.raw.rindex(b"\x1b[?1004h") < ann.raw.rindex(b"\x1b[?1004l")
