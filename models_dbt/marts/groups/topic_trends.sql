-- One row per model and topic.
select
    model_id,
    topic,
    estimate as change_per_year,
    lower_limit,
    upper_limit,
    p_value,
    p_adjusted,
    is_significant
from {{ ref('int_group_contrasts') }}
where kind = 'trend'
order by model_id, topic
