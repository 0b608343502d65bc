"""The one reader of tables, whatever their format.

table = read_table(file, encoding, expect=["theme", "sentence"])
themes = table.values("theme")      # Arrow strings; a missing column or a blank cell is an InputError
coders = table.optional("coder")    # all NULL if there is no such column
raise table.error(3, "what is wrong with the fourth record, and the cure.")
"""

import re
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pyarrow as pa

from topicproof.errors import InputError

from . import delimited, excel, json_records, parquet, scopus, statistical, surveys, web_of_science
from .cells import grid_of
from .files import decode, read_bytes, suffix_of
from .headers import TOP_ROWS, filled, header_index, known_keys, unique_names
from .records import Table, plain_ids

__all__ = ["TABLE_SUFFIXES", "Table", "plain_ids", "read_table"]

TABLE_SUFFIXES = {
    ".csv",
    ".tsv",
    ".tab",
    ".ciw",
    *excel.SUFFIXES,
    *json_records.SUFFIXES,
    *parquet.SUFFIXES,
    *statistical.SUFFIXES,
}
_OTHER_SUFFIXES = {
    ".doc",
    ".docx",
    ".pdf",
    ".rtf",
    ".odt",
    ".zip",
    ".numbers",
    ".rds",
    ".rdata",
    ".qdpx",
    ".qde",
    ".xml",
    ".ris",
    ".bib",
}
_PROJECT_SUFFIXES = {".nvp", ".nvpx", ".atlproj", ".mx20", ".mx22", ".mx24", ".mqda"}


def read_table(
    file: Path, encoding: str | None = None, *, sheet: str | None = None, expect: Collection[str] = ()
) -> Table:
    """Read any table. `expect` names columns that help to find the right sheet, and the header in it."""
    suffix = suffix_of(file)
    if suffix in _PROJECT_SUFFIXES:
        raise InputError(f"{file.name} is in its program's own format. Export the project as REFI-QDA (.qdpx).")
    if suffix in _OTHER_SUFFIXES:
        raise InputError(f"{file.name}: a {suffix} file cannot be read as a table. Use CSV or Excel.")
    if suffix in parquet.SUFFIXES:
        return parquet.read(file)
    if suffix in statistical.SUFFIXES:
        return statistical.read(file, encoding)
    if suffix in excel.SUFFIXES:
        grid, choice = excel.read(file, sheet, expect)
        table = _below_header(file.name, grid, known_keys(expect), may_spill=False)
        return table.noting("sheet", None, choice) if choice else table
    text, how_decoded = decode(read_bytes(file), file.name, encoding)
    if suffix in json_records.SUFFIXES:
        table = json_records.read(text, file.name)
    elif web_of_science.is_tagged(text):
        table = web_of_science.read_tagged(text, file.name)
    else:
        known = known_keys(expect)
        rows = delimited.records(text, file.name, known)
        table = _below_header(file.name, grid_of(scopus.realigned(rows)), known, may_spill=True)
    return table.with_notes(how_decoded)


def _below_header(name: str, grid: pa.Table, known: set[str], may_spill: bool) -> Table:
    if all(column.null_count == len(grid) for column in grid.columns):
        raise InputError(f"{name} is empty. Export or save it again.")
    is_filled = np.logical_or.reduce([column.is_valid().to_numpy() for column in grid.columns])
    start = int(np.argmax(is_filled))
    top = [list(row.values()) for row in grid.slice(start, TOP_ROWS).to_pylist()]
    at = header_index(top, known)
    header, first = top[at], start + at + 1
    body = grid.slice(first).rename_columns(unique_names(header))
    table = Table(name, body, np.arange(len(body)) + first + 1).where(is_filled[first:])
    table = surveys.without_header_records(table, header)
    unnamed = [column for column, cell in zip(body.column_names, header, strict=True) if not cell]
    table = table.without(
        *(one for one in unnamed if one in table.columns and table.data[one].null_count == len(table))
    )
    if may_spill:
        _check_spill(table, [column for column in unnamed if column in table.columns])
    if titles := sum(bool(filled(row)) for row in top[:at]):
        table = table.noting("rows above the header", titles, f"The header is row {first}.")
    return _without_footer(table)


def _check_spill(table: Table, unnamed: list[str]) -> None:
    """Cells past the header's last name mean that a separator in a text has cut it, and shifted the rest."""
    last_named = max(at for at, column in enumerate(table.columns) if column not in unnamed)
    if beyond := table.columns[last_named + 1 :]:
        spilled = np.flatnonzero(
            table.data[beyond[0]].is_valid().to_numpy() | table.data[beyond[-1]].is_valid().to_numpy()
        )
        raise table.error(
            int(spilled[0]),
            f"there are more cells than the header's {last_named + 1} names. Put quotation marks around "
            "any text that holds the separator, or give the extra column a name.",
        )


def _without_footer(table: Table) -> Table:
    """Without a last row of totals, or the fence that closes a table pasted from Markdown."""
    cells = filled(list(table.cells(len(table) - 1).values())) if len(table) > 1 else []
    if len(table.columns) < 2 or not cells or not re.fullmatch(r"(?i)(grand )?totals?:?|sum:?|```", cells[0]):
        return table
    if not all(re.fullmatch(r"[-\d.,% ]+", cell) for cell in cells[1:]):
        return table
    noted = table.noting("footer", 1, f'Row {table.rows[-1]} ("{cells[0]}") is not a record.')
    return noted.where(table.rows < table.rows[-1])
