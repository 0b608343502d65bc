-- One row per model, document and topic. A repeated text carries its original's shares.
{{ config(materialized='view') }}

select
    shares.model_id,
    documents.doc_id,
    cast(generate_subscripts(shares.shares, 1) as integer) as topic,
    cast(unnest(shares.shares) as double) as share
from {{ source('fitted', 'shares') }} as shares
inner join {{ source('fitted', 'documents') }} as documents on shares.doc = documents.doc
