-- One row per token that the models see.
{{ config(materialized='view') }}

with tokens as (
    select
        doc,
        generate_subscripts(terms, 1) as position,
        unnest(terms) as term_id
    from {{ source('fitted', 'tokens') }}
)

select
    documents.doc_id,
    tokens.position,
    vocabulary.term
from tokens
inner join {{ source('fitted', 'documents') }} as documents on tokens.doc = documents.doc
inner join {{ source('fitted', 'vocabulary') }} as vocabulary on tokens.term_id = vocabulary.term_id
where documents.excluded_reason is null
