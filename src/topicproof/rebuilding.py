"""Rebuilding and publishing the marts from the tables of the last run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError
from .fingerprint import with_present_models
from .warehouse import private_file, published_file
from .warehouse.dbt import WITHOUT_UNIT_TESTS, run_dbt
from .warehouse.publishing import publish, sole_writer
from .warehouse.store import JobStore


def call_dbt(folder: Path, arguments: Sequence[str]) -> None:
    command, *options = arguments
    if command == "docs" and options[:1] != ["generate"]:
        with _finished_run(folder):
            run_dbt(folder, ["docs", "generate"])
        # Serving reads no warehouse, so it need not hold up a rebuild.
        serve_options = [option for option in options if option != "serve"]
        run_dbt(folder, ["docs", "serve", "--host", "127.0.0.1", *serve_options], show_output=True)
        return
    with _finished_run(folder):
        run_dbt(folder, [*arguments, *(WITHOUT_UNIT_TESTS if command == "build" else [])], show_output=True)
        if command == "build":
            _publish_if_whole(folder)


def publish_built(folder: Path) -> None:
    with _finished_run(folder):
        _publish_if_whole(folder)


@contextmanager
def _finished_run(folder: Path) -> Iterator[None]:
    cure = f"Run this first: topicproof run {folder}"
    if not private_file(folder).exists() and not published_file(folder).exists():
        raise InputError(f"{folder} holds no warehouse. {cure}")
    with sole_writer(folder):
        with JobStore(folder) as store:
            if store.fingerprint is None:
                raise InputError(f"The last run in {folder} did not finish, so its tables are partial. {cure}")
        yield


def _publish_if_whole(folder: Path) -> None:
    with JobStore(folder) as store:
        nodes = dict(store.connection.execute("select node, status from meta.dbt_nodes order by 1").fetchall())
        failed = [f"{node} ({status})" for node, status in nodes.items() if status not in ("success", "pass", "warn")]
        if failed or not nodes:
            which = f" {len(failed)} have not passed, such as {failed[0]}." if failed else ""
            raise InputError(
                f"Nothing was published: every model and test must pass on the present data first.{which} "
                f"Build them all with: topicproof dbt {folder} build"
            )
        store.fingerprint = with_present_models(str(store.fingerprint), folder)
    publish(folder)
