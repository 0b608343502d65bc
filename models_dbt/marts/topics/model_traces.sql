-- One row per model and recorded sweep.
select
    model_id,
    sweep,
    log_likelihood
from {{ source('fitted', 'traces') }}
order by model_id, sweep
