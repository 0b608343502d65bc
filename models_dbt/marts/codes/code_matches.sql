-- One row per model and code: its best topic. A topic that is absent where the code applies is no match.
with cells as (
    select
        model_id,
        code,
        missing_reason,
        coalesce(is_significant and direction = 1, false) as is_match,
        case when direction = 1 then topic end as topic,
        case when direction = 1 then tjur_r2 end as tjur_r2,
        case when direction = 1 then p_adjusted end as p_adjusted
    from {{ ref('code_topic_fit') }}
)

select
    model_id,
    code,
    is_match as is_recovered,
    count(*) filter (where is_match) over (partition by model_id, code) as n_matching_topics,
    topic as best_topic,
    tjur_r2,
    p_adjusted,
    missing_reason
from cells
qualify row_number() over (partition by model_id, code order by is_match desc, tjur_r2 desc, topic asc) = 1
order by model_id, code
