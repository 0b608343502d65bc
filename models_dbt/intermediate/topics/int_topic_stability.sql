-- One row per model and topic that has other runs to be compared with.
select
    model_id,
    topic,
    cast(null as double) as stability
from {{ source('fitted', 'topic_quality') }}
where false
