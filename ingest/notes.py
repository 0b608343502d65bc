"""What reading a file had to decide or leave out, kept for the user in `raw.input_notes`."""

from collections.abc import Iterable
from typing import NamedTuple

NOTES_TABLE = {
    "raw.input_notes": ("section varchar, file varchar, item varchar, count bigint, detail varchar, is_warning boolean")
}


class Note(NamedTuple):
    """`detail` is a whole sentence. A warning is shown among the study's findings."""

    file: str
    item: str
    count: int | None  # type: ignore[assignment]
    detail: str
    is_warning: bool = False


def notes_table(section: str, notes: Iterable[Note]) -> dict[str, list[object]]:
    rows = [(section, *note) for note in notes]
    return {name: [row[at] for row in rows] for at, name in enumerate(("section", *Note._fields))}


def listed(names: Iterable[object], most: int = 8) -> str:
    """Quoted names for a message, such as `"a", "b" and 3 more`."""
    quoted = [f'"{shortened(str(name))}"' for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most:,} more" if len(quoted) > most else "")


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(text[: most * 2].split())
    return line if len(line) <= most else line[: most - 1] + "…"
