"""The one reader of tables, whatever their format.

table = read_table(file, encoding, expect=["theme", "sentence"])
themes = table.values("theme")      # Arrow strings; a missing column or a blank cell is an InputError
coders = table.optional("coder")    # all NULL if there is no such column
raise table.error(3, "what is wrong with the fourth record, and the cure.")
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from topicproof.errors import InputError, nearest

from . import delimited
from .cells import grid_of
from .files import decode, read_bytes
from .headers import TOP_ROWS, filled, header_index, known_keys, name_key, unique_names
from .notes import Note, listed


@dataclass(frozen=True)
class Table:
    """`data` holds trimmed strings, NULL where blank, and no blank rows.

    `rows` holds each record's number as a spreadsheet shows it, and `wording` the question behind a column.
    """

    name: str
    data: pa.Table
    rows: NDArray[np.int64]
    notes: tuple[Note, ...] = ()
    wording: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def columns(self) -> list[str]:
        return self.data.column_names

    def find(self, *names: str) -> str | None:
        """The file's own name for the first of these columns that it has, whatever the case and spaces."""
        for name in names:
            alike = [column for column in self.columns if name_key(column) == name_key(name)]
            if alike:
                return name if name in alike else alike[0]
        return None

    def require(self, *names: str, cure: str = "") -> str:
        found = self.find(*names)
        if found is None:
            raise InputError(
                f'{self.name}: there is no column "{names[0]}"{nearest(names[0], self.columns)}. '
                f"Its columns are {listed(self.columns, 20)}. {cure}".strip()
            )
        return found

    def optional(self, *names: str) -> pa.ChunkedArray:
        found = self.find(*names)
        return self.data[found] if found else pa.chunked_array([pa.nulls(len(self), pa.string())])

    def values(self, *names: str) -> pa.ChunkedArray:
        """A column that must exist, and be filled in every record."""
        column = self.require(*names)
        if self.data[column].null_count:
            first = pc.index(self.data[column].is_null(), True).as_py()
            raise self.error(
                first,
                f'"{column}" is blank ({self.data[column].null_count:,} of {len(self):,} rows). '
                "Fill it in, or delete the row.",
            )
        return self.data[column]

    def ids(self, *names: str) -> pa.ChunkedArray:
        """Like `values`, and undoes a spreadsheet's turning 12 into 12.0."""
        return plain_ids(self.values(*names))

    def error(self, index: int, cause: str) -> InputError:
        """An error about the record at this 0-based index."""
        return InputError(f"{self.name}, row {self.rows[index]}: {cause}")

    def where(self, mask: NDArray[np.bool_]) -> "Table":
        return self if mask.all() else replace(self, data=self.data.filter(mask), rows=self.rows[mask])

    def noting(self, item: str, count: int | None, detail: str, is_warning: bool = False) -> "Table":
        return replace(self, notes=(*self.notes, Note(self.name, item, count, detail, is_warning)))


def plain_ids(ids: pa.ChunkedArray) -> pa.ChunkedArray:
    """Without a final `.0`, unless ids such as 2.1 show that it belongs to them."""
    if pc.any(pc.match_substring_regex(ids, r"^\d+\.\d*[1-9]")).as_py():
        return ids
    return pc.replace_substring_regex(ids, r"^(-?\d+)\.0+$", r"\1")


def read_table(
    file: Path, encoding: str | None = None, *, sheet: str | None = None, expect: Collection[str] = ()
) -> Table:
    """Read any table. `expect` names columns that help to tell the header from a title above it."""
    known = known_keys(expect)
    text, used = decode(read_bytes(file), file.name, encoding)
    table = _below_header(file.name, grid_of(delimited.records(text, file.name, known)), known)
    return table.noting("encoding", None, f"Read as {used}.")


def _below_header(name: str, grid: pa.Table, known: set[str]) -> Table:
    top = [list(row.values()) for row in grid.slice(0, TOP_ROWS).to_pylist()]
    if all(column.null_count == len(grid) for column in grid.columns):
        raise InputError(f"{name} is empty. Export or save it again.")
    at = header_index(top, known)
    body = grid.slice(at + 1).rename_columns(unique_names(top[at]))
    used = [
        bool(cell) or column.null_count < len(body)
        for cell, column in zip(top[at], body.columns, strict=True)
    ]
    body = body.select(np.flatnonzero(used).tolist())
    table = Table(name, body, np.arange(len(body)) + at + 2)
    table = table.where(np.logical_or.reduce([column.is_valid().to_numpy() for column in body.columns]))
    if titles := sum(bool(filled(row)) for row in top[:at]):
        table = table.noting("rows above the header", titles, f"The header is row {at + 1}.")
    return _without_totals(table)


def _without_totals(table: Table) -> Table:
    if len(table) < 2:
        return table
    label, *sums = filled(list(table.data.slice(len(table) - 1).to_pylist()[0].values()))
    is_sum = all(re.fullmatch(r"[-\d.,% ]+", cell) for cell in sums)
    if not (is_sum and len(table.columns) > 1 and re.fullmatch(r"(?i)(grand )?totals?:?|sum:?", label)):
        return table
    noted = table.noting("totals row", 1, f"Row {table.rows[-1]} holds totals, and is not a record.")
    return noted.where(table.rows < table.rows[-1])
