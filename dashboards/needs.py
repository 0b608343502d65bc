"""What must have run before a page or a report section has anything to show."""

from dataclasses import dataclass

from .warehouse import Warehouse


@dataclass(frozen=True)
class Needs:
    """Met when the query `rows` gives a row. Otherwise the user reads `reason`, and is told to add `toml`."""

    rows: str
    reason: str
    toml: str

    def are_met(self, warehouse: Warehouse) -> bool:
        return warehouse.value(f"select exists ({self.rows})")


MODELS = Needs("from models", "This study has no topic models yet.", "[models]\nk = [15, 35]")
CODES = Needs(
    "from code_topic_fit",
    "This page tests topic models against the codes that people gave to the documents, and needs both.",
    '[models]\nk = [15, 35]\n\n[codes]\npath = "codes.csv"    # doc_id and code, or a column per code',
)
