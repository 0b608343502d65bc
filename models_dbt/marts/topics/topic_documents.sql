-- One row per model, topic and each of its 20 most representative documents.
with unpacked as (
    select
        model_id,
        topic,
        generate_subscripts(packed_documents, 1) as rank,
        unnest(packed_documents) as packed
    from {{ ref('int_topic_shares') }}
)

select
    unpacked.model_id,
    unpacked.topic,
    unpacked.rank,
    documents.doc_id,
    (unpacked.packed // 4294967296) / 1073741824 as share
from unpacked
inner join {{ source('fitted', 'documents') }} as documents
    on 2147483647 - unpacked.packed % 4294967296 = documents.doc
where documents.excluded_reason is null
order by unpacked.model_id, unpacked.topic, unpacked.rank
