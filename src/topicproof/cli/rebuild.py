"""`dbt`, `dbt-project` and `publish`: rebuilding the marts without fitting."""

from pathlib import Path
from typing import Annotated

import typer

from . import Folder, app

_DBT_COMMANDS = {"build", "run", "test", "docs", "ls", "list", "compile", "parse", "show", "debug", "retry"}


@app.command(context_settings={"ignore_unknown_options": True})
def dbt(arguments: Annotated[list[str], typer.Argument(metavar="[DIR] ARGS...")]) -> None:
    """Call dbt on the study. `build` also publishes; `docs` serves the lineage on this machine only.

    Example: topicproof dbt my-study build
    """
    from topicproof.rebuilding import call_dbt

    first = arguments[0]
    has_folder = first not in _DBT_COMMANDS or (len(arguments) > 1 and Path(first, "study.toml").exists())
    if has_folder and len(arguments) == 1:
        raise typer.BadParameter("Name a dbt command after the folder, such as build or docs.")
    call_dbt(Path(first if has_folder else "."), arguments[has_folder:])


@app.command()
def dbt_project() -> None:
    """Print the folder of the dbt project, for plain dbt."""
    from topicproof.version import DBT_PROJECT

    print(DBT_PROJECT)


@app.command()
def publish(folder: Folder = Path()) -> None:
    """Publish what plain `dbt build` has built."""
    from topicproof.rebuilding import publish_built

    publish_built(folder)
    print(f"Published {folder / 'warehouse.duckdb'}")
