"""The sweep over the number of topics."""

import pandas as pd

from ..needs import Needs
from ..warehouse import Warehouse

SWEEP = Needs("from k_sweep", "This study has not tried a range of sizes.", "[choose_k]\nrange = [3, 40]")


def shortlist(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame("select k, reasons, is_at_edge from k_shortlist order by k")


def curves(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame(
        """
        select * replace (if(metric = 'npmi', 'NPMI', upper(metric[1]) || metric[2:]) as metric),
            k in (select k from k_shortlist) as is_shortlisted
        from k_curves order by metric, k
        """
    )


def sweep(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame("select *, k in (select k from k_shortlist) as is_shortlisted from k_sweep order by k")
