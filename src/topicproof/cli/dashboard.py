"""`dashboard`."""

from pathlib import Path
from typing import Annotated

import typer

from . import Folder, app


@app.command()
def dashboard(
    folder: Folder = Path(),
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default the first free from 8501.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in a browser.")] = True,
) -> None:
    """Serve the study's dashboard, to this computer only. Stop it with Ctrl+C.

    Example: topicproof dashboard my-study
    """
    from topicproof.dashboards.server.launch import free_port, serve
    from topicproof.study import Study

    study = Study(folder)
    # A missing or unreadable warehouse is reported here, before there is a page to say so.
    study.findings()
    serve(study.folder, free_port(port), browser)
