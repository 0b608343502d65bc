-- One row per candidate and stage that it reached.
with stages as (
    select
        sweeps,
        criterion,
        survivors,
        row_number() over (order by sweeps) as stage
    from {{ source('fitted', 'funnel_stages') }}
)

select
    stages.stage,
    stages.sweeps,
    scores.candidate,
    stages.criterion,
    scores.cosine,
    scores.same_topic_share,
    scores.kappa,
    scores.n_small_topics,
    scores.is_eligible,
    list_contains(stages.survivors, scores.candidate) as is_kept,
    models.model_id
from {{ source('fitted', 'funnel_scores') }} as scores
inner join stages on scores.sweeps = stages.sweeps
left join {{ source('fitted', 'models') }} as models
    on scores.candidate = models.run and models.origin = 'citation_funnel'
order by stages.stage, scores.candidate
