-- One row per model and topic: its mean share, and its 20 highest documents.
with copies as (
    select
        doc,
        count(*) as n_copies
    from {{ source('fitted', 'documents') }}
    group by doc
)

select
    shares.model_id,
    shares.topic,
    {{ stable_sum('shares.share * copies.n_copies') }} / sum(copies.n_copies) as prevalence,
    -- Share and document are packed into one integer, which ranks quickly and breaks ties by document.
    max(cast(shares.share * 1073741824 as bigint) * 4294967296 + (2147483647 - shares.doc), 20) as packed_documents
from {{ ref('stg_shares') }} as shares
inner join copies on shares.doc = copies.doc
group by shares.model_id, shares.topic
