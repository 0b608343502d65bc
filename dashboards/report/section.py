"""What a subject gives to the report. Every string is shown as text, so it may hold users' words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from topicproof.discovery import modules_of

from ..charts.style import Chart
from ..needs import Needs
from ..warehouse import Warehouse


@dataclass(frozen=True)
class Figure:
    chart: Chart
    caption: str


@dataclass(frozen=True)
class Table:
    """Set `quotes_text` if a cell holds a document's text or id: the table is then left out unless asked for."""

    rows: pd.DataFrame
    caption: str
    quotes_text: bool = False


Block = str | Figure | Table


@dataclass(frozen=True)
class Section:
    """`results` gives paragraphs, figures and tables. `methods` gives a paragraph whose numbers come from the run.

    The lowest `order` comes first: documents have 10, topics 20 and codes 40. A section whose `needs` are not met is
    left out, and so is a table without rows. `references` are the works that the methods cite.
    """

    title: str
    order: int
    results: Callable[[Warehouse], Iterable[Block]]
    methods: Callable[[Warehouse], str]
    needs: Needs | None = None
    references: tuple[str, ...] = ()


def all_sections() -> list[Section]:
    return sorted((module.SECTION for module in modules_of(f"{__package__}.sections")), key=lambda one: one.order)
