"""The text of a record: what it forgives, and what it says when it can't."""

import cProfile
import re
import tracemalloc

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardtable import deal, load
from cardtable.engine.reading import LARGEST
from tests.decks import play_at_random

examples = settings(max_examples=150, derandomize=True, deadline=None, database=None)

CLEAN = """\
cardtable 1
game gops
seat "Zoë Lee"
seat bot:easy
option ties bye-bye
option aces-high on
option swops off
option bid-gops off
option psych off
option rounds 1
option target 0
option cards 2
seed "Café table"
deck 2D AD
began 2026-01-31T18:30:00Z
used hints undo
places 2 1

1 bid AS
2 bid 2C
2 bid AC
1 bid 2S
"""


def each_line(form):
    return "".join(form.format(line) + "\n" for line in CLEAN.splitlines())


def outside_quotes(change):
    return re.sub(r'".*"|[^"]+', lambda m: m[0] if m[0][0] == '"' else change(m[0]), CLEAN)


FORGIVEN = {
    "clean": CLEAN,
    "utf-8": CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "bom in text": "\ufeff" + CLEAN,
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16-le, no bom": CLEAN.encode("utf-16-le"),
    "utf-16-be, no bom": CLEAN.encode("utf-16-be"),
    "ansi": CLEAN.encode("cp1252"),
    "a comment in another encoding": CLEAN.encode() + "# très bien".encode("cp1252"),
    "blank lines": each_line("\n{}\n \t"),
    "indented": each_line("  \t{}"),
    "trailing spaces": each_line("{} \t"),
    "doubled spaces": CLEAN.replace(" ", "  "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "zero-width marks": each_line("\u200e{}\u200b"),
    "no final newline": CLEAN.rstrip(),
    "upper case": outside_quotes(str.upper),
    "lower case": outside_quotes(str.lower),
    "suit signs": CLEAN.replace("2D AD", "2♦\ufe0f, A♢").replace("AS", "A♠"),
    "quoted in a reply": each_line("> > {}"),
    "fenced": f"```\n{CLEAN}```",
    "curly quotes": re.sub('"(.*)"', r"“\1”", CLEAN),
    "no quotes": CLEAN.replace('"', ""),
    "punctuation": CLEAN.replace("game", "game:").replace("1 bid", "1. bid"),
    "defaults left out": re.sub(r"option .* (off|1|0)\n|places.*\n", "", CLEAN),
    "a local time": CLEAN.replace("18:30:00Z", "20:30:00+02:00"),
}


@pytest.mark.parametrize("how", FORGIVEN)
def test_a_mangled_record_loads_like_a_clean_one(how):
    match = load(FORGIVEN[how])
    assert match.to_text() == CLEAN
    assert match.outcome.scores == (2, 14)


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        (CLEAN, "", 1, "not a game's record"),
        ("cardtable 1", "Dear Ann,", 1, "not a game's record"),
        ("cardtable 1", "cardtable 4\nwholly new", 1, "newer version"),
        ("game gops", "game gosp", 2, "Did you mean gops"),
        ("game gops", "", 19, "no 'game' line"),
        ('"Zoë Lee"', '"Zoë', 3, "quotes"),
        ("bot:easy", "bot:lazy", 4, "no computer level"),
        ("places 2 1", "places 2 1 3", 17, "2 places"),
        ("places 2 1", "places first", 17, "places are numbers"),
        ("places 2 1", "seat Al\n" * 6, 22, "2 to 7 players, not 8"),
        ("ties bye-bye", "ties never", 5, "add, rebid or bye-bye"),
        ("option swops", "option swaps", 7, "Did you mean swops"),
        ("option psych", "opton psych", 9, "Did you mean option"),
        ("rounds 1\noption target 0", "rounds 2\noption target 9", 11, "don't go together"),
        ("option cards 2", "option psych on", 12, "already given on line 9"),
        ('seed "Café table"', "", 19, "no 'seed' line"),
        ('seed "Café table"', "seed", 13, "seed is missing"),
        ("deck 2D AD", "deck 2D", 14, "missing: AD"),
        ("2026-01-31T", "yesterday ", 15, "not a time"),
        ("used hints", "used luck", 16, "hints, undo"),
        ("2 bid 2C", "3 bid 2C", 20, "its seat, 1 to 2"),
        ("2 bid 2C", "1 bid 2S", 20, "Zoë Lee can't move now"),
        ("2 bid AC", "2 bid 2C", 21, "don't hold 2♣"),
        ("1 bid 2S\n", "1 bid 2", 22, "'2' is not a card"),
        ("1 bid 2S\n", "1 bid 2S\n\n2 bid AC", 24, "game is over"),
    ],
    ids=range(25),
)
def test_a_wrong_record_gets_the_line_and_the_reason(old, new, line, reason):
    wrong = CLEAN.replace(old, new)
    for record in (wrong, wrong.replace("\n", "\r\n").encode()):
        with pytest.raises(ValueError, match=f"^line {line}: .*{reason}"):
            load(record)


def test_the_moves_overrule_the_places_line():
    assert load(CLEAN.replace("places 2 1", "places 1 1")).to_text() == CLEAN
    assert load(CLEAN.removesuffix("1 bid 2S\n")).waiting == (0,)


@pytest.mark.parametrize("record", [None, 7, CLEAN.splitlines()], ids=type)
def test_only_text_is_a_record(record):
    with pytest.raises(ValueError, match="is text"):
        load(record)


def test_an_oversized_record_is_refused_unread():
    assert load(CLEAN.ljust(LARGEST)).outcome
    with pytest.raises(ValueError, match="over 1 MB"):
        load(CLEAN.ljust(LARGEST + 1))


def test_the_longest_game_of_gops_is_far_under_the_limit():
    match = deal("gops", 7, seed="long", target=1)
    while match.waiting:
        match.play(match.waiting[0], match.moves(match.waiting[0])[0])
    assert len(match.played) == 100 * 13 * 7
    assert len(match.to_text().encode("utf-16")) < LARGEST / 5


def test_the_work_and_memory_of_loading_grow_linearly():
    def cost(turns):
        record = deal("memory", 1, seed="s").to_text() + "1 flip A1\n1 flip A2\n" * turns
        tracemalloc.start()
        with cProfile.Profile() as profile:
            load(record)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return sum(entry.callcount for entry in profile.getstats()), peak

    for short, long in zip(cost(400), cost(1600), strict=True):
        assert long < 6 * short


@examples
@given(at=st.integers(0, len(CLEAN)), cut=st.integers(0, 30), junk=st.binary(max_size=6))
def test_damage_gives_a_match_or_a_printable_reason(at, cut, junk):
    data = CLEAN.encode()
    try:
        match = load(data[:at] + junk + data[at + cut :])
    except ValueError as reason:
        assert re.match(r"line \d+: ", str(reason))
        assert str(reason).isprintable()
    else:
        assert load(match.to_text()).sight(0) == match.sight(0)


awkward = st.text(st.characters() | st.sampled_from(' "“”\\#>\n\r\t:\xa0\u200b\ufeff'), max_size=20)


@examples
@given(name=awkward.filter(str.strip), seed=awkward)
@example(name="Ann\n1 bid AS", seed="")
@example(name='"bot"', seed="bot")
@example(name="a  b", seed="  two  spaces  ")
@example(name="\udc80", seed="\ud83d" + "\ude00")
def test_any_name_and_seed_come_back_unchanged(name, seed):
    match = play_at_random(deal("gops", seats=[name, "bot"], seed=seed), 0, 4)
    again = load(match.to_text().replace(" ", "  ").encode())
    assert again.header == match.header
    assert again.header.seats[0].name == name.strip()
    assert again.sight(0) == match.sight(0)


@pytest.mark.parametrize(
    ("aid", "stand_in", "version"),
    [("undo", None, 1), ("same-deal", None, 2), ("play-on", None, 2), ("hints", 1, 2)],
)
def test_a_record_is_format_2_only_for_a_line_that_needs_it(aid, stand_in, version):
    match = deal("war", seed="s")
    match.note_help(aid)
    if stand_in is not None:
        match.note_stand_in(stand_in)
    assert match.to_text().startswith(f"cardtable {version}\n")
    assert load(match.to_text()).header == match.header


@pytest.mark.parametrize(("seats", "reason"), [("3", "no seat 3"), ("Ann", "by number")])
def test_a_stand_in_must_be_for_a_seat(seats, reason):
    with pytest.raises(ValueError, match=f"^line 16: .*{reason}"):
        load(CLEAN.replace("used hints undo", f"stood-in {seats}"))
