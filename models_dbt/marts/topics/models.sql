-- One row per model.
with flagged as (
    select
        models.*,
        representatives.model_id is not null as is_representative
    from {{ source('fitted', 'models') }} as models
    left join {{ ref('int_representatives') }} as representatives on models.model_id = representatives.model_id
),

preference as (
    select model_id
    from flagged
    order by
        model_id is not distinct from {{ setting('models.preferred') }} desc,
        configuration is not distinct from {{ setting('models.first_configuration') }} desc,
        list_position(['citation_prior', 'citation_funnel', 'grid', 'imported'], origin) asc,
        is_representative desc,
        model_id asc
    limit 1
)

select
    model_id,
    k,
    alpha,
    beta,
    origin,
    model_id in (select preference.model_id from preference) as is_preferred,
    is_representative,
    configuration,
    run,
    sweeps,
    learns_alpha,
    learns_beta,
    log_likelihood,
    job_key as fingerprint
from flagged
order by origin, k, configuration, run
