-- One row per code and configuration that can test it.
with counted as (
    select
        matches.code,
        models.configuration,
        models.k,
        count(*) as n_runs,
        count(*) filter (where matches.is_recovered) as n_recovering,
        {{ stable_avg('case when matches.is_recovered then matches.tjur_r2 end') }} as mean_tjur_r2
    from {{ ref('code_matches') }} as matches
    inner join {{ source('fitted', 'models') }} as models using (model_id)
    where matches.missing_reason is null
    group by matches.code, models.configuration, models.k
)

select
    code,
    configuration,
    k,
    n_runs,
    n_recovering,
    n_recovering / n_runs as share,
    {{ wilson('n_recovering', 'n_runs', '-') }} as share_low,
    {{ wilson('n_recovering', 'n_runs', '+') }} as share_high,
    mean_tjur_r2
from counted
order by code, k, configuration
