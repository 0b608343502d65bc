-- One row per model, topic and term.
{{ config(materialized='view') }}

with probabilities as (
    select
        model_id,
        topic,
        generate_subscripts(probabilities, 1) - 1 as term_id,
        cast(unnest(probabilities) as double) as probability
    from {{ source('fitted', 'topic_terms') }}
)

select
    probabilities.model_id,
    probabilities.topic,
    vocabulary.term,
    probabilities.probability
from probabilities
inner join {{ source('fitted', 'vocabulary') }} as vocabulary on probabilities.term_id = vocabulary.term_id
