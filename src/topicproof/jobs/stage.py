"""Stages, and the order in which they run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import TYPE_CHECKING, Any

from topicproof.discovery import modules_of
from topicproof.settings import Settings

if TYPE_CHECKING:
    from .context import Context

# Table name -> an Arrow table, or a dict of columns. Columns are matched by name; missing ones are NULL.
Tables = Mapping[str, Any]


@dataclass(frozen=True)
class Stage:
    """One step of a study: a set of keyed jobs, and the tables that they fill.

    `tables` maps each qualified name to its columns in SQL. They exist, empty, when the stage is off, and
    each gains a `job_key` column. Raise `version` when the method changes. `needs` names stages by their
    `name` or by what they `provide`; several stages provide "models".
    """

    name: str
    title: str
    tables: Mapping[str, str]
    run: Callable[["Context"], None]
    is_on: Callable[[Settings], object] = lambda settings: True
    needs: tuple[str, ...] = ()
    provides: tuple[str, ...] = ()
    version: int = 1


def all_stages() -> list[Stage]:
    """Every stage after those that it needs. Files are read first, so that bad input costs no fitting."""
    readers, methods = (
        [module.STAGE for module in modules_of(f"topicproof.{package}.jobs") if hasattr(module, "STAGE")]
        for package in ("ingest", "python_udfs")
    )
    stages = {stage.name: stage for stage in readers + methods}
    graph = {
        name: [
            other.name
            for other in stages.values()
            if {other.name, *other.provides} & set(stage.needs) or (stage in methods and other in readers)
        ]
        for name, stage in stages.items()
    }
    return [stages[name] for name in TopologicalSorter(graph).static_order()]
