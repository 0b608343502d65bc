{{ config(materialized='ephemeral') }}

with tried as (
    select
        min(k) as smallest,
        max(k) as largest,
        first(k order by perplexity, k) as best_predictor
    from {{ ref('k_sweep') }}
),

shortlist as (
    select string_agg(format('{} ({})', k, reasons), ', ' order by k) as sizes
    from {{ ref('k_shortlist') }}
)

select
    1 as place,
    format('Of the sizes from {} to {}, the shortlist is k = {}.', smallest, largest, sizes) as finding
from tried
cross join shortlist
where sizes is not null
union all
select
    2 as place,
    format('Perplexity is lowest at k = {}, the end of the range, so a size beyond it may predict better.', k)
        as finding
from {{ ref('k_shortlist') }}
where is_at_edge and k = (select tried.best_predictor from tried)
