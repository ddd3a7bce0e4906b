"""One short night of `python -m tests.stress`."""

from tests.stress.night import Night, Tally


async def test_every_screen_takes_random_input_with_no_crash_stuck_room_or_hidden_card(tmp_path):
    tally = Tally()
    night = Night(0, tmp_path, tally)
    try:
        await night.run(inputs_a_screen=2)
    finally:
        print(*night.story, sep="\n")
    assert not tally.unreached, "a new Page needs a route in tests/stress/night.py"
    assert set(tally.inputs) == {"local", "ssh", "page"} and tally.frames
