"""The `topicproof` command. Each module here adds its commands to `app`, and imports heavy code late."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from topicproof.discovery import modules_of
from topicproof.errors import TopicproofError

app = typer.Typer(
    help="Fit many topic models, and find out which topics hold up. Start with: topicproof demo",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # Typer's own tracebacks can print local variables, which hold the user's texts.
    pretty_exceptions_enable=False,
)

Folder = Annotated[Path, typer.Argument(metavar="[DIR]", help="The study's folder.", show_default=False)]


def main() -> None:
    modules_of(__name__)
    try:
        app(prog_name="topicproof")
    except TopicproofError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
