-- One row per record read.
select
    records.doc_id,
    records.text,
    prepared.n_words,
    prepared.n_tokens,
    prepared.excluded_reason,
    prepared.duplicate_of,
    records.respondent,
    records.weight,
    records.date,
    records.metadata,
    records.position
from {{ source('raw', 'documents') }} as records
inner join {{ source('fitted', 'documents') }} as prepared on records.doc_id = prepared.doc_id
order by records.position
