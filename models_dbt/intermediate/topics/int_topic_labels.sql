-- One row per model and topic that has a final label.
select
    model_id,
    topic,
    cast(null as varchar) as label
from {{ source('fitted', 'topic_quality') }}
where false
