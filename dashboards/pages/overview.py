"""The study at a glance."""

from .. import widgets
from ..page import Page
from ..queries import documents
from ..warehouse import Warehouse


def show(warehouse: Warehouse) -> None:
    for finding in warehouse.column("select finding from findings order by position"):
        widgets.text(finding)
    widgets.table(documents.flow(warehouse), "document_flow")


PAGE = Page(title="Overview", group="Study", order=0, how_to_read="What the study found.", show=show)
