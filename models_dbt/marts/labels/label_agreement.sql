-- One row per model and topic that somebody has labelled.
with counted as (
    select
        model_id,
        topic,
        max(label) filter (where is_final) as final_label,
        count(labeller) as n_labellers,
        count(distinct lower(label)) filter (where not is_final) as n_wordings,
        string_agg(labeller || ': ' || label, '; ' order by labeller) as proposals
    from {{ ref('topic_labels') }}
    where status = 'current'
    group by model_id, topic
)

select
    *,
    case when n_labellers > 1 then n_wordings = 1 end as is_unanimous
from counted
order by model_id, topic
