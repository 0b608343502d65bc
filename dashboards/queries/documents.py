"""Documents, and what became of them."""

import pandas as pd

from ..warehouse import Warehouse


def texts(warehouse: Warehouse, doc_ids: list[str]) -> pd.DataFrame:
    return warehouse.frame("select doc_id, position, text from documents where doc_id in (select unnest(?))", doc_ids)


def flow(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame("from document_flow order by outcome <> 'modelled', n_documents desc, outcome")
