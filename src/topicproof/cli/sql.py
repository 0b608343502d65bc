"""`sql` and `trace`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import app

if TYPE_CHECKING:
    import pyarrow as pa


def print_table(table: "pa.Table") -> None:
    import duckdb

    duckdb.from_arrow(table).show(max_rows=1000, null_value="")


def folder_and_last(arguments: list[str]) -> tuple[Path, str]:
    if len(arguments) > 2:
        raise typer.BadParameter("Too many arguments. Put quotes around one that holds spaces.")
    return Path(*arguments[:-1]), arguments[-1]


@app.command()
def sql(arguments: Annotated[list[str], typer.Argument(metavar="[DIR] QUERY")]) -> None:
    """Query the published warehouse.

    Example: topicproof sql my-study "select * from topics"
    """
    from topicproof.study import Study

    folder, query = folder_and_last(arguments)
    print_table(Study(folder).arrow(query))


@app.command()
def trace(arguments: Annotated[list[str], typer.Argument(metavar="[DIR] DOC_ID")]) -> None:
    """Show what preprocessing did to each word of a document.

    Example: topicproof trace my-study R_204
    """
    from topicproof.study import Study

    folder, doc_id = folder_and_last(arguments)
    print_table(Study(folder).trace(doc_id))
