"""Which topicproof this is."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

PACKAGE = Path(__file__).parent
DBT_PROJECT = (PACKAGE / "models_dbt").resolve()
_FOLDERS = (
    "",
    "ingest",
    "python_udfs",
    "models_dbt/macros",
    "models_dbt/staging",
    "models_dbt/intermediate",
    "models_dbt/marts",
)


def release() -> str:
    return version("topicproof")


@cache
def source_digest() -> str:
    """A hash of the code that fills a warehouse. It tells apart two checkouts of one release."""
    # rglob does not enter the linked folders of a checkout, so they are named.
    files = {file for folder in _FOLDERS for file in (PACKAGE / folder).rglob("*.*")}
    digest = hashlib.sha256()
    for file in sorted(files):
        if file.suffix in (".py", ".sql", ".yml") and "dashboards" not in file.relative_to(PACKAGE).parts:
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
