"""The manual says what the games really do."""

import re
from random import Random

import pytest

from cardtable import deal, load
from cardtable.engine.catalogue import find, game_names
from cardtable.manual import page
from tests.decks import play_at_random, tables
from tests.sample import SHIPPED


def blocks(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_python_examples_run():
    names = {}
    for example in blocks("python", "python"):
        exec(example, names)
    assert names["sight"].view.points == (3, 0)


def test_the_example_record_loads_and_its_mistake_is_worded_as_shown():
    record, message = blocks("records", "text")
    assert load(record).outcome.places == (1, 2)
    with pytest.raises(ValueError, match=f"^{message.strip()}$"):
        load(record.replace("2 bid 2C", "2 bid AC"))


@pytest.mark.parametrize("game", SHIPPED)
def test_the_python_page_lists_exactly_the_view_fields_and_event_kinds(game):
    section = page("python").partition(f"\n## {find(game).title}\n")[2].split("\n## ")[0]
    if not section:
        pytest.skip("Its view and events are not public")
    fields, kinds = (
        set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE))))
        for table in section.split("| Event |")
    )
    met = set()
    for seed, (players, options) in enumerate(Random(0).choices(list(tables(game)), k=20)):
        sight = play_at_random(deal(game, players, seed=seed, **options), seed, 200).sight(0)
        met |= {event.kind for event in sight.events}
    assert (fields, kinds) == (set(sight.view._fields), met)


@pytest.mark.parametrize("game", game_names())
def test_a_games_page_has_its_title_and_every_option(game):
    rules, text = find(game), page(game)
    assert text.startswith(f"# {rules.title}\n")
    listed = re.findall(r"^- `--([\w-]+)`", text.partition("\n## Options\n")[2], re.MULTILINE)
    assert listed == [option.name for option in rules.declared]
    assert max(map(len, text.splitlines())) <= 72
