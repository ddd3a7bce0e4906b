"""The manual: one Markdown page a topic here, and each game's README.md under the game's name."""

from pathlib import Path

from cardtable.engine.catalogue import entries
from cardtable.engine.refusal import unknown


def pages() -> dict[str, Path]:
    games = {name: entry.folder / "README.md" for name, entry in entries().items()}
    topics = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.md"))}
    return games | topics


def page(name: str) -> str:
    if name.lower() not in pages():
        raise unknown("game or page", name, pages())
    return pages()[name.lower()].read_text(encoding="utf-8")
