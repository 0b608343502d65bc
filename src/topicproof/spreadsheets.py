"""Arrow tables as CSV or Excel, written so that no spreadsheet runs a user's text as a formula."""

import datetime
import io
import json
import math
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import xlsxwriter

_SHEET_ROWS = 1_048_575
_CELL_CHARACTERS = 32_767
_SHEET_NAME_CHARACTERS = 31
_CUT = " [cut at Excel's limit]"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def csv_bytes(table: pa.Table, *, header: bool = True) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that starts like a formula gains an apostrophe.

    Without `header`, the bytes continue a file.
    """
    columns = [_defused(one) if _is_text(one.type) else one for one in map(_flat, table.columns)]
    names = _defused(pa.array(table.column_names, pa.string())).to_pylist()
    content = io.BytesIO()
    content.write(_BYTE_ORDER_MARK if header else b"")
    pyarrow.csv.write_csv(pa.table(columns, names), content, pyarrow.csv.WriteOptions(include_header=header))
    return content.getvalue()


def workbook_bytes(sheets: Mapping[str, pa.Table]) -> bytes:
    """An .xlsx file with a sheet for each table. A table too long for one sheet continues on the next."""
    content = io.BytesIO()
    options = {"in_memory": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    with xlsxwriter.Workbook(content, options) as book:
        bold, day = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
        for name, table in sheets.items():
            for start in range(0, max(len(table), 1), _SHEET_ROWS):
                sheet = book.add_worksheet(_sheet_name(name, {one.name.lower() for one in book.worksheets()}))
                _fill(sheet, table.slice(start, _SHEET_ROWS), bold, day)
    return content.getvalue()


def _is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


def _flat(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Lists, maps and structs as JSON text."""
    if pa.types.is_dictionary(column.type) or pa.types.is_string_view(column.type):
        return column.cast(pa.string())
    if not pa.types.is_nested(column.type):
        return column
    cells = (
        cell if cell is None else json.dumps(cell, ensure_ascii=False, default=str)
        for cell in column.to_pylist(maps_as_pydicts="lossy")
    )
    return pa.chunked_array([pa.array(cells, pa.string())])


def _defused(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    marked = pc.replace_substring_regex(texts, r"^(\s*[=+\-@＝＋－＠]|[\t\r])", r"'\1")
    return pc.if_else(pc.match_substring_regex(texts, r"^[-+]?\d+(\.\d+)?$"), texts, marked)


def _sheet_name(wanted: str, taken: set[str]) -> str:
    stem = re.sub(r"[\[\]:*?/\\']", " ", wanted).strip() or "Sheet"
    name, number = stem[:_SHEET_NAME_CHARACTERS], 1
    while name.lower() in taken:
        number += 1
        ending = f" ({number})"
        name = stem[: _SHEET_NAME_CHARACTERS - len(ending)] + ending
    return name


def _fill(sheet: Any, table: pa.Table, bold: Any, day: Any) -> None:
    sheet.freeze_panes(1, 0)
    for at, (name, column) in enumerate(zip(table.column_names, table.columns, strict=True)):
        _write_text(sheet, 0, at, name, bold)
        cells = _flat(column).to_pylist()
        longest = max((len(cell) for cell in cells[:200] if isinstance(cell, str)), default=10)
        sheet.set_column(at, at, min(max(longest, len(name)) + 2, 80))
        for row, cell in enumerate(cells, 1):
            if isinstance(cell, bool):
                sheet.write_boolean(row, at, cell)
            elif isinstance(cell, int | float | Decimal) and math.isfinite(cell) and not _is_long_integer(cell):
                sheet.write_number(row, at, float(cell))
            elif isinstance(cell, datetime.date) and cell.year >= 1900:
                sheet.write_datetime(row, at, cell, None if isinstance(cell, datetime.datetime) else day)
            elif cell is not None:
                _write_text(sheet, row, at, str(cell))


def _is_long_integer(number: object) -> bool:
    """Excel keeps 15 digits."""
    return isinstance(number, int) and abs(number) >= 10**15


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if len(text) > _CELL_CHARACTERS:
        text = text[: _CELL_CHARACTERS - len(_CUT)] + _CUT
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as its own markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text, style)
