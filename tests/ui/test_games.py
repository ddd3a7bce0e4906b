"""What each game's screen says and does."""

import asyncio
import re

import pytest

from cardtable import deal
from cardtable.bots import Hint
from cardtable.engine.cards import read_card
from cardtable.engine.refusal import Refusal
from cardtable.engine.sight import Outcome
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from cardtable.ui.play import screen as game_screens
from cardtable.ui.play.opening import game_screen
from tests import positions
from tests.decks import play, play_at_random, stack
from tests.pilot import playing


def table(game, top, seats=("Ann", "Bob"), **options):
    return deal(game, seats=seats, seed=1, deck=stack(game, top, len(seats), **options), **options)


DUO = "JH QD KS 3C 4C 5C 6C  2H 7S 8S 9S 10S 2S 3S  3D"
DURAK = "6C 7C 8C 9C 10C JC  6S 7S 8S 9S AC 7H  AH"


async def test_duo_gives_reasons_and_says_what_faces_did():
    match = table("duo", DUO)
    async with playing(match, open_hands=True) as player:
        assert "37 to draw" in player.text
        three, four = (player.table.board.sprites[read_card(card)] for card in ("3C", "4C"))
        assert four.look == "dull" and three.look != "dull" and three.y < four.y
        await player.press("4", "enter")
        assert "4♣ can't go on 3♦" in player.text and not match.played
        await player.press("d")
        assert "can't draw while you have a card to play" in player.text
        await player.press("q", "enter")
        assert "Ann played Q♦: another turn" in player.text and "Pass (p)" in player.text
        await player.press("j", "enter")
        assert "The jack made Bob draw 2 cards" in player.text
        await player.press("enter", "k", "enter")
        assert "K♠, which goes on anything" in player.text


async def test_memory_keeps_a_miss_up_until_a_key_and_then_recalls_nothing():
    match = table("memory", "7H 9S 7D")
    async with playing(match, size=(180, 45)) as player:
        await player.press("enter", "enter")
        assert "already face up" in player.text and len(match.played) == 1
        await player.press("a", "2", "enter")
        assert "7♥" in player.text and "9♠" in player.text
        await player.press("enter")
        assert len(match.played) == 2 and not set("♠♥♣♦") & set(player.text)
        await player.press("d", "1", "3")
        assert player.table.cursor == "D13"


async def test_memory_recalls_nothing_after_resume_or_undo():
    match = play(table("memory", "7H 9S 2D", ["Ann"]), "1 flip A1, 1 flip A2")
    async with playing(match, speed="normal") as player:
        assert not set("♠♥♣♦") & set(player.text)
        await player.press("a", "3", "enter", "u")
        assert len(match.played) == 2 and not set("♠♥♣♦") & set(player.text)


async def test_a_miss_is_shown_before_the_computer_moves_even_at_instant_speed():
    async with playing(table("memory", "7H 9S", ["Ann", "bot"])) as player:
        assert player.screen.pause(0) == 0
        await player.press("enter", "right", "enter")
        assert player.screen.pause(0) > 0 and "9♠" in player.text
        await player.until("Turn 3")


async def test_no_key_hides_a_computers_miss_before_it_can_be_seen(monkeypatch):
    time = [0.0]
    monkeypatch.setattr(game_screens, "now", lambda: time[0])
    match = deal("memory", seats=["Ann", "bot:random"], seed=1)
    async with playing(match, speed="normal") as player:
        await player.press("enter", "right", "enter")
        await player.until(lambda: len(match.played) == 4)
        missed = [turned.card.face for turned in match.sight(None).view.missed]
        await player.press(*["right"] * 6)
        assert missed and all(face in player.text for face in missed)
        time[0] += 1
        await player.press("right")
        assert not player.table.last_turn()


async def test_after_a_pair_the_same_player_goes_straight_on():
    match = table("memory", "7H 7D", ["Ann"])
    async with playing(match) as player:
        await player.press("enter", "right", "enter", "enter")
        assert len(match.played) == 3


async def test_the_longest_gops_verdict_fits():
    match = deal("gops", seats=positions.LONG_NAMES, seed=1, psych=True)
    play(match, "1 bid 10S, 2 bid 2C, 3 bid JH, 4 bid QS, 5 bid KC, 6 bid 9H, 7 bid 9D")
    async with playing(match) as player:
        assert "with 10♠: ties cancelled; 2♣ psyched out J♥ Q♠ K♣" in player.text


async def test_war_flips_both_lays_out_a_war_and_plays_itself():
    match = positions.endless_war()
    match.rewind(0)
    async with playing(match) as player:
        await player.press("space")
        assert "It's war" in player.text and len(match.played) == 2
        await player.press("enter")
        assert [s.card for s in player.table.board.sprites.values()][1::3] == [None, None]
        await player.click("Auto-play")
        await player.until("It's a draw")


@pytest.mark.parametrize("seats", [["Ann", "Bob"], ["Ann", "bot"]])
async def test_war_skips_to_the_end(seats):
    async with playing(deal("war", seats=seats, seed=1), speed="slow") as player:
        await player.press("left", "enter", "enter", "up", "down", "s")
        assert "Once more says yes" in player.text and not player.screen.playback.skipping
        await player.click("Skip to the end")
        await player.until("Rematch")
        assert "Ann 52 cards" in player.text and "Review" not in player.text


@pytest.mark.parametrize(
    ("options", "bids", "words"),
    [
        ({}, "1 bid QS, 2 bid QC, 3 bid 2H", "Cy won 5 points with 2♥: the queens cancelled"),
        ({"psych": True}, "1 bid AS, 2 bid KC, 3 bid QH", "with A♠: A♠ psyched out K♣ Q♥"),
        ({"aces_high": True}, "1 bid AS, 2 bid KC", "with A♠: aces are high"),
        ({"swops": True}, "1 bid 7S, 2 bid 7C", "the prize stays, and hands were exchanged"),
    ],
)
async def test_gops_says_why_a_bid_won(options, bids, words):
    seats = ["Ann", "Bob", "Cy"][: bids.count("bid")]
    async with playing(play(table("gops", "5D", seats, **options), bids)) as player:
        assert words in player.text


async def test_gops_keeps_a_score_sheet(no_guard):
    match = table("gops", "2D AD", cards=2, rounds=3)
    async with playing(play(match, "1 bid 2S, 2 bid AC, 1 bid AS, 2 bid 2C")) as player:
        assert "Round 2 · Bid 1 of 2" in player.text
        await player.click("Scores")
        at = next(y for y, line in enumerate(player.lines) if "Points" in line)
        assert [line.split()[-1] for line in player.lines[at : at + 3]] == ["R1", "2", "1"]


async def test_durak_asks_what_a_card_should_do():
    match = positions.durak_choice()
    seat = match.waiting[0]
    card = max(
        match.sight(seat).view.hand, key=lambda c: sum(m.card == c for m in match.moves(seat))
    )
    async with playing(match, open_hands=True) as player:
        player.table.cursor = card
        await player.press("enter")
        assert f"what should the {card.face} do?" in player.text
        await player.press("escape")
        assert "what should" not in player.text and player.table.cursor == card
        await player.press("enter")
        await player.click("Transfer")
        assert str(match.played[-1].move) == f"transfer {card}"


async def test_a_forced_pass_happens_by_itself_only_when_alone():
    match = play(table("durak", DURAK, ["Ann", "bot"], first=1), "1 attack 6C, 2 beat 6C AC")
    async with playing(match) as player:
        await player.until(lambda: len(match.played) > 2)
        assert str(match.played[2].move) == "pass"
    match = play(table("durak", DURAK, first=1), "1 attack 6C, 2 beat 6C AC")
    async with playing(match, open_hands=True) as player:
        await player.pilot.pause(0.1)
        assert len(match.played) == 2 and "no card to add" in player.text


async def test_someone_who_is_out_can_skip_to_the_result():
    match = positions.reach(
        "durak",
        ["Ann", "bot", "bot"],
        lambda s: s.view.places == (1, 0, 0),
        lambda s, m: bool(m.cards),
    )
    async with playing(match, speed="slow") as player:
        assert "out 1st" in player.text
        await player.click("Skip to the result")
        await player.until("is the durak")


async def test_a_key_that_cuts_a_pause_short_makes_no_move():
    match = table("duo", DUO, ["Ann", "bot"])
    async with playing(match, speed="slow") as player:
        player.screen.pause = lambda pace: 60
        await player.press("k", "enter")
        await player.until(lambda: match.waiting == (0,))
        await player.until("Waiting for Robo")
        await player.press("enter")
        await player.until("Robo played")
        assert len(match.played) == 2


async def test_undo_and_hints_are_for_one_person_and_mark_the_record():
    match = table("durak", DURAK, ["Ann", "bot"], first=1)
    async with playing(match) as player:
        await player.press("i")
        await player.until("Hint: ")
        assert player.table.cursor in match.sight(0).view.hand
        player.table.cursor = read_card("7C")
        await player.press("enter")
        await player.until(lambda: len(match.played) > 1)
        await player.press("u")
        assert not match.played and "used hints undo" in match.to_text()
        await player.press("space", "i")
        assert "Hint" not in player.text and "Thinking" not in player.text
    async with playing(play(table("war", "AS"), "1 flip, 2 flip")) as player:
        await player.press("u")
        assert "Undo is for one person" in player.text


async def test_the_rules_describe_the_game_as_now_played():
    async with playing(deal("gops", seats=["Ann", "bot"], psych=True), size=(80, 60)) as player:
        await player.press("question_mark")
        await player.until("Psych: on")
        assert "Ties: Tie Add" in player.text and "SWOPS: " not in player.text
        assert "Show or hide" in player.text


@pytest.mark.parametrize(
    ("rules", "sections"),
    [("simple", []), ("podkidnoy", ["Podkidnoy"]), ("perevodnoy", ["Podkidnoy", "Perevodnoy"])],
)
async def test_the_rules_leave_out_other_rule_sets(rules, sections):
    match = deal("durak", seats=["Ann", "Bob"], seed=1, rules=rules)
    async with playing(match, size=(80, 120), open_hands=True) as player:
        await player.press("question_mark")
        assert re.findall(r"(?m)^ +(P\w+noy|Teams) +$", player.text) == sections


async def test_a_bid_laid_while_the_rules_are_up_shows_afterwards():
    table = Table(deal("gops", seats=["Ann", "Bob"], seed=1))
    async with playing(opening=lambda app: game_screen(SeatAccess(table, [0]))) as player:
        await player.press("question_mark")
        await player.until("How to play")
        table.play(1, table.match.moves(1)[0])
        await player.press()
        await player.press("escape")
        await player.until("bid laid")


async def test_a_computers_sealed_bid_does_not_draw_the_table_again(monkeypatch):
    monkeypatch.setattr(Table, "wake", lambda table: None)
    match = table("gops", "5D 2D", ["Ann", "bot"])
    async with playing(match) as player:
        before = player.table.board
        match.play(1, match.moves(1)[0])
        player.screen.follow()
        assert player.screen.step == 1 and player.table.board is before


async def test_the_log_has_every_bid_and_the_ledger_the_prizes_to_come(no_guard):
    match = table("gops", "5D 2D 4D AD 3D", cards=5)
    play(match, "1 bid 2S, 2 bid AC, 1 bid 3S, 2 bid 4C, 1 bid 5S")
    async with playing(match, size=(44, 20)) as player:
        assert re.search(r"Prizes +A·3·· ", player.text)
        await player.press("l")
        assert "Bids: Ann 2♠, Bob A♣" in player.text and "Bids: Ann 3♠, Bob 4♣" in player.text
        assert "5♠" not in player.text
    async with playing(deal("gops", seats=["Ann", "Bob"], seed=1, bid_gops=True)) as player:
        assert "Prizes" not in player.text


async def test_a_table_is_not_drawn_again_for_what_changes_beside_it(monkeypatch):
    async with playing(table("gops", "5D 2D")) as player:
        whole, asked = player.table.outer_size.region, []
        monkeypatch.setattr(player.table, "picture", lambda: asked.append("picture"))
        player.table.render_lines(whole)
        monkeypatch.setattr(player.table, "refresh", lambda **how: asked.append(how))
        player.table.virtual_size = whole.size.with_height(1)
        assert not asked


async def test_the_log_beside_the_table_waits_for_a_slow_link(monkeypatch):
    async with playing(table("gops", "5D 2D"), size=(180, 45)) as player:
        await player.until("The first prize")
        log, due = player.screen.query_one("GameLog"), []
        # Nothing is painted, and the screen's own updates can't reach the log, until the test says.
        monkeypatch.setattr(player.app.painter, "request", lambda flush, link: due.append(flush))
        log.show(["First news"])
        log.show(["Second news", "First news"])
        assert "news" not in log.render_line(0).text
        due.pop()()
        assert "Second news" in log.render_line(1).text
        await log.remove()
        due[0]()  # A frame that was still waiting as the page closed.


async def test_on_a_slow_link_the_result_never_comes_above_the_games_old_keys(no_guard):
    match = table("gops", "2D AD", ("Ann", "bot"), cards=2)
    async with playing(match) as player:
        await player.until("Hint")
        player.app.link.hold = lambda: 3600
        await player.press("enter")
        # What the terminal has: `player.text` would send whatever is still waiting.
        bar = player.screen.key_bar
        await player.until(lambda: player.screen.query("ResultPanel"))
        await player.until(lambda: player.screen.query_one("ResultPanel").on_terminal)
        assert "Hint" not in bar.render_line(0).text and "Back" in bar.render_line(0).text


async def test_memory_says_why_two_cards_are_no_pair_but_its_log_does_not(no_guard):
    async with playing(table("memory", "7H 7S 2D 2H")) as player:
        await player.press("enter", "right", "enter")
        assert "Ann missed: the colours differ" in player.text
        await player.press("l")
        assert "Ann missed" in player.text and not re.search("[♠♥]|colours", player.text)
        await player.press("escape", "a", "3", "enter", "right", "enter", "right")
        assert re.search(r"Bob +1 pair", player.text)


@pytest.mark.parametrize("size", [(80, 24), (46, 48)])
async def test_a_childs_memory_has_large_cards_and_no_letters_or_numbers(size):
    match = deal("memory", seats=["Ann"], seed=1, ranks=3)
    async with playing(match, size=size) as player:
        cards = player.table.board.sprites.values()
        assert min(card.size.area for card in cards) >= 11 * 8
        rows = player.lines[1 + min(card.y for card in cards) : max(card.y for card in cards) + 9]
        assert not re.search("[A-D0-9]", "".join(rows))
        await player.press("right", "enter")
        await player.click_at(*player.where("D3"))
        assert [each.move.place for each in match.played] == ["A2", "D3"]


async def test_each_seat_says_what_it_does_and_computers_say_that_they_are():
    seats, options = ["bot", "Ann", "Dee", "Cy"], {"rules": "podkidnoy", "teams": True, "first": 2}
    async with playing(deal("durak", seats=seats, seed=1, **options), open_hands=False) as player:
        names, roles = player.lines[1:3]
        assert names.index("Dee") < names.index("Cy partner") < names.index("Robo bot")
        assert abs(roles.index("defends") - names.index("Dee")) < 10
        assert abs(roles.index("next") - names.index("Cy")) < 12
        assert re.search("▸ Ann +6 cards +attacks Dee", player.text)


@pytest.mark.parametrize("size", [(80, 24), (44, 20)])
async def test_two_names_that_start_alike_differ_on_their_plates(size):
    seats = ["Ann", "Alexandria Ocasio Smith", "Alexandria Ocasio Jones", "Cy"]
    async with playing(deal("durak", seats=seats, seed=1, first=1), size=size) as player:
        assert re.search(r"[ …]S.*[ …]J", player.lines[1])


@pytest.mark.parametrize("size", [(80, 24), (46, 48), (44, 20)])
async def test_the_trump_suit_is_in_sight_once_the_stock_is_gone(size):
    match = positions.reach("durak", ["Ann", "Bob"], lambda s: not s.view.stock, lambda s, m: 0)
    async with playing(match, size=size) as player:
        assert f"Trumps {match.sight(None).view.trump.face[-1]}" in player.lines[0]
        assert ("Trumps" in "".join(player.lines[1:])) == (size != (44, 20))


@pytest.mark.parametrize("size", [(80, 24), (46, 48), (44, 20)])
@pytest.mark.parametrize("seats", [["Ann", "Bob"], ["Ann", "Bob", "Cy", "Dee"]])
async def test_the_last_bids_stay_in_sight_until_the_next_are_shown(seats, size, no_guard):
    match = table("gops", "5D 2D", seats)
    for seat in range(len(seats)):
        match.play(seat, match.moves(seat)[seat + 5])
    bids = [bid.face for bid in match.sight(None).view.last.bids]
    match.play(1, match.moves(1)[0])
    async with playing(match, size=size) as player:
        await player.press("space")
        player.table.story = lambda: iter(())
        player.table.redraw()
        assert all(bid in player.text for bid in bids)


async def test_the_result_says_each_thing_once_and_the_score_outlasts_the_app(no_guard):
    for games in (1, 2):
        match = play_at_random(deal("durak", seats=["Ann", "Bob"], seed=2), 1)
        (seat, move), left = match.played[-1], match.sight(0).view.hand
        match.rewind(len(match.played) - 1)
        async with playing(match, open_hands=True) as player:
            player.screen.play(move, seat)
            await player.until(f"Tonight   Bob  {games} – 0  Ann")
            assert "Ann is the durak" in player.text and player.text.count("durak") == 1
            assert {card for card in player.table.board.sprites if card in left} == set(left)


async def test_the_duraks_cards_cover_no_seat_and_are_shown_only_at_the_end(no_guard):
    match = play_at_random(deal("durak", seats=["Ann", "Bob", "Cy", "Dee"], seed=3), 1)
    seat, move = match.played[-1]
    match.rewind(len(match.played) - 1)
    async with playing(match, open_hands=True) as player:
        player.table.show(player.table.scene._replace(folded=True))  # As a phone's chat does.
        assert "'s cards" not in player.text
        player.screen.play(move, seat)
        await player.until("Tonight")
        assert "'s cards" in player.text
        assert all(f"out {place}" in player.text for place in ("1st", "2nd", "3rd"))
        assert player.text.count("durak") == 1


@pytest.mark.parametrize("open_hands", [True, False])
async def test_only_open_hands_show_the_computers_cards_and_that_is_a_help(open_hands):
    match = table("duo", DUO, seats=("Ann", "bot:easy"))
    async with playing(match, open_hands=open_hands) as player:
        assert ("10♠" in player.text) == open_hands == bool(match.header.used)
    for seats, shared in ((("Ann", "Bob"), False), (("Ann", "bot"), open_hands)):
        access = SeatAccess(
            Table(table("duo", DUO, seats), open_hands=open_hands), on_server=shared
        )
        with pytest.raises(Refusal, match="not open"):
            access.open_cards(0)


@pytest.mark.parametrize(("places", "cheered"), [((1, 2), True), ((1, 1), False), ((2, 1), False)])
def test_only_a_win_at_this_keyboard_is_celebrated(places, cheered):
    screen = game_screen(SeatAccess(Table(table("duo", DUO)), [0]))
    assert screen._won_here(Outcome(places, None, "", loser="durak")) == cheered


def after_passes(count):
    def wanted(sight):
        return sum(event.kind == "pass" for event in sight.events) == count

    return positions.reach("durak", ["Ann", "Bob"], wanted, lambda s, m: 0, rules="podkidnoy")


@pytest.mark.parametrize("accept", [False, True])
async def test_quick_passes_are_offered_once_at_the_fifth_pass(accept, no_guard):
    async with playing(after_passes(4)) as player:
        assert "Quick passes" not in player.text
    async with playing(after_passes(5)) as player:
        assert "which the others then know" in player.text
        await (player.click("Quick passes (y)") if accept else player.press("space", "enter"))
        assert player.screen.access.quick_passes == accept
        assert "Quick passes (y)" not in player.text
    async with playing(after_passes(6)) as player:
        await player.press("y")
        assert "Quick passes" not in player.text and not player.screen.access.quick_passes


@pytest.mark.parametrize("meanwhile", ["enter", "space"])
async def test_a_hint_that_comes_after_the_position_has_changed_is_dropped(meanwhile, monkeypatch):
    match = table("gops", "5D 2D", ["Ann", "bot:easy"])
    stale, arrives = Hint(match.moves(0)[-1], "Too late"), asyncio.Event()

    async def slow_hint(seat):
        await arrives.wait()
        return stale

    async with playing(match) as player:
        monkeypatch.setattr(player.screen.access, "hint", slow_hint)
        await player.press("i", meanwhile)
        await player.until("Bid 2 of 13" if meanwhile == "enter" else "Show my hand")
        arrives.set()
        await player.app.workers.wait_for_complete()
        assert "Too late" not in player.text and player.table.cursor != stale.move.card


async def test_a_move_of_the_cursor_draws_no_table_and_takes_the_terminals_cursor_along():
    async with playing(table("durak", DURAK, first=1), open_hands=True) as player:
        assert "attack Bob" in player.text
        player.table.draw_table = None
        for _ in range(2):
            await player.press("right")
            assert "attack Bob" in player.text
            chosen = player.table.board.sprites[player.table.cursor].region
            assert player.app.cursor_position in chosen.translate(player.table.region.offset)
        del player.table.draw_table


async def test_quick_passes_spare_a_hand_over(no_guard):
    match = table("durak", DURAK, first=1, rules="podkidnoy")
    async with playing(match, quick_passes=True) as player:
        await player.press("space", "j", "enter", "space", "enter")
        await player.until("Bob, attack Ann")
        assert [str(each.move) for each in match.played] == ["attack JC", "beat JC AC", "pass"]


async def test_letters_of_another_layout_and_capitals_are_the_same_keys():
    match = play(table("durak", DURAK, first=1), "1 attack 6C")
    async with playing(match, open_hands=True) as player:
        await player.press("е", "U", "T")
        assert [str(each.move) for each in match.played] == ["attack 6C", "take"]
        assert "undo" in match.header.used


async def test_the_title_says_who_leads_only_until_they_have():
    async with playing(table("durak", DURAK, first=1), open_hands=True) as player:
        assert "Ann leads" in player.lines[0]
        await player.press("enter")
        assert "leads" not in player.lines[0]


async def test_enter_is_not_called_play_while_the_cursor_is_on_a_button():
    match = play(table("durak", DURAK, first=1), "1 attack 6C")
    async with playing(match, open_hands=True) as player:
        assert "Enter Play" in player.text
        await player.press("up")
        assert "Enter Select" in player.text
        await player.press("down")
        assert "Enter Play" in player.text


async def test_whoever_is_asked_to_add_a_card_is_not_called_next():
    match = table("durak", DURAK, ["Ann", "Bob", "Cy"], first=1)
    play(match, "1 attack 6C, 2 beat 6C AC")
    async with playing(match) as player:
        assert player.table.role(2).words == "next"
    async with playing(play(match, "1 pass")) as player:
        assert player.table.role(2).words == "may add"


async def test_the_offer_of_quick_passes_is_whole_in_the_smallest_window(no_guard):
    async with playing(after_passes(5), size=(44, 20)) as player:
        assert "Quick passes (y) show who can't add a card" in player.text


@pytest.mark.parametrize(("size", "named"), [((80, 24), True), ((46, 48), False)])
async def test_memorys_hint_names_a_place_only_where_the_grid_does(size, named):
    async with playing(deal("memory", seats=["Ann"], seed=1), size=size) as player:
        await player.press("i")
        await player.until("Hint: turn up")
        assert bool(re.search(r"turn up [A-D]\d", player.text)) == named


async def test_gops_for_three_on_a_phone_says_what_the_prize_is_worth():
    match = table("gops", "2D 8D", ["Ann", "Bob", "Cy"])
    async with playing(play(match, "1 bid AS, 2 bid 2C, 3 bid 3H"), size=(46, 48)) as player:
        assert " 8 points " in player.text
