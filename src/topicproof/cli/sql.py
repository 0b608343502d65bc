"""`sql` and `trace`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import app

if TYPE_CHECKING:
    import pyarrow as pa


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


FormatOption = Annotated[Format, typer.Option("--format", "-f", help="A table shows at most 1,000 rows.")]


def _print(table: "pa.Table", form: Format) -> None:
    import duckdb

    if form is Format.table:
        duckdb.from_arrow(table).show(max_rows=1000, max_width=None if sys.stdout.isatty() else 10_000)
    elif form is Format.csv:
        from codecs import BOM_UTF8

        from topicproof.spreadsheets import csv_bytes

        sys.stdout.buffer.write(csv_bytes(table).removeprefix(BOM_UTF8))
    else:
        import json

        rows = duckdb.from_arrow(table).project("to_json(struct_pack(*columns(*)))")
        # DuckDB writes NaN and Infinity, which are not JSON.
        parsed = [json.loads(row, parse_constant=lambda _: None) for (row,) in rows.fetchall()]
        sys.stdout.buffer.write(json.dumps(parsed, ensure_ascii=False).encode() + b"\n")


def _folder_and_last(arguments: list[str]) -> tuple[Path, str]:
    if len(arguments) > 2:
        raise typer.BadParameter("Too many arguments. Put quotes around one that holds spaces.")
    return Path(*arguments[:-1]), arguments[-1]


@app.command()
def sql(
    arguments: Annotated[list[str], typer.Argument(metavar="[DIR] QUERY")], form: FormatOption = Format.table
) -> None:
    """Query the published warehouse.

    Example: topicproof sql my-study "select * from topics" --format csv
    """
    from topicproof.study import Study

    folder, query = _folder_and_last(arguments)
    _print(Study(folder).arrow(query), form)


@app.command()
def trace(
    arguments: Annotated[list[str], typer.Argument(metavar="[DIR] DOC_ID")], form: FormatOption = Format.table
) -> None:
    """Show what preprocessing did to each word of a document.

    Example: topicproof trace my-study R_204
    """
    from topicproof.study import Study

    folder, doc_id = _folder_and_last(arguments)
    _print(Study(folder).trace(doc_id), form)
