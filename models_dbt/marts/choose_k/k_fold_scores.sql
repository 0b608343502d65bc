-- One row per size, fold and metric.
select
    k,
    fold,
    metric,
    value
from {{ source('fitted', 'k_scores') }}
order by k, fold, metric
