-- One row per model and topic that is a significant, positive match for no code.
with unmatched as (
    select
        model_id,
        topic,
        first(code order by tjur_r2 desc, code asc) filter (where direction = 1) as nearest_code,
        max(tjur_r2) filter (where direction = 1) as nearest_tjur_r2
    from {{ ref('code_topic_fit') }}
    group by model_id, topic
    having not bool_or(is_significant and direction = 1)
)

select
    model_id,
    topic,
    topics.label,
    topics.top_words,
    topics.prevalence,
    unmatched.nearest_code,
    unmatched.nearest_tjur_r2 as tjur_r2
from unmatched
inner join {{ ref('topics') }} as topics using (model_id, topic)
order by model_id, topic
