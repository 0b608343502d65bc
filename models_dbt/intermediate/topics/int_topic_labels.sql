-- One row per model and topic that has a final label.
{{ config(materialized='ephemeral') }}

select
    model_id,
    topic,
    label
from {{ ref('topic_labels') }}
where is_final and status = 'current'
