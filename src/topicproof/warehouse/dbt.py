"""Calling dbt on a study's private warehouse."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from topicproof.errors import TopicproofError
from topicproof.version import DBT_PROJECT

from . import private_folder


def run_dbt(folder: Path, arguments: Sequence[str], show_output: bool = False) -> None:
    work = private_folder(folder).resolve()
    environment = {
        "TOPICPROOF_STUDY": str(folder.resolve()),
        "DBT_PROJECT_DIR": str(DBT_PROJECT),
        "DBT_PROFILES_DIR": str(DBT_PROJECT),
        "DBT_TARGET_PATH": str(work / "target"),
        "DBT_LOG_PATH": str(work / "logs"),
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    }
    # The user's own dbt variables belong to other projects.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    quietly = [] if show_output else ["--quiet", "--no-use-colors"]
    finished = subprocess.run(
        [
            sys.executable,
            "-P",
            "-c",
            "from dbt.cli.main import cli; cli(prog_name='dbt')",
            *arguments,
            *quietly,
        ],
        env=inherited | environment,
        capture_output=not show_output,
        text=True,
    )
    if finished.returncode:
        output = "" if show_output else f"\n{finished.stdout}{finished.stderr}".rstrip()
        raise TopicproofError(f"dbt failed, so the published warehouse is unchanged.{output}")


def build_marts(folder: Path) -> None:
    """Build every model, and test its invariants. Unit tests check our SQL, not the user's data."""
    run_dbt(folder, ["build", "--exclude-resource-type", "unit_test"])
