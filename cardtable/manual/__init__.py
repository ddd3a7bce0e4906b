"""The manual: one Markdown page a topic, and one for each game under its name."""

from pathlib import Path

from cardtable.engine.refusal import unknown


def pages() -> dict[str, Path]:
    return {path.stem: path for folder in __path__ for path in sorted(Path(folder).glob("*.md"))}


def page(name: str) -> str:
    if name.lower() not in pages():
        raise unknown("game or page", name, pages())
    return pages()[name.lower()].read_text(encoding="utf-8")
