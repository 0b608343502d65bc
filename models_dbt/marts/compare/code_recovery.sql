-- One row per code: how much its recovery depends on the random start and on k.
with by_size as (
    select
        code,
        k,
        sum(n_runs) as n_runs,
        sum(n_recovering) as n_recovering
    from {{ ref('code_recovery_by_configuration') }}
    group by code, k
),

by_code as (
    select
        code,
        cast(sum(n_runs) as bigint) as n_models,
        cast(sum(n_recovering) as bigint) as n_models_recovering,
        count(*) as n_sizes,
        coalesce(list(k order by k) filter (where 2 * n_recovering > n_runs), []) as recovering_sizes
    from by_size
    group by code
)

select
    codes.code,
    by_code.n_models,
    by_code.n_models_recovering,
    by_code.n_models_recovering / by_code.n_models as share_of_runs,
    by_code.recovering_sizes,
    len(by_code.recovering_sizes) / by_code.n_sizes as share_of_sizes,
    commonest.metatopic,
    commonest.name as metatopic_name,
    commonest.share_of_models as share_by_metatopic,
    case when by_code.code is null then coalesce(codes.missing_reason, 'no model can test the code') end
        as missing_reason
from {{ ref('codes') }} as codes
left join by_code on codes.code = by_code.code
left join {{ ref('code_metatopics') }} as commonest on codes.code = commonest.code and commonest.rank = 1
order by codes.code
