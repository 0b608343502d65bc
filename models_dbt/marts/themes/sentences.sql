-- One row per sentence.
{{ config(materialized='view') }}

select
    sentence_id,
    doc_id,
    start_offset,
    end_offset,
    sentence,
    excluded_reason,
    position
from {{ source('fitted', 'sentences') }}
