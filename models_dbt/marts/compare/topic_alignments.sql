-- One row per two models, in either order, and topic of the first: its nearest topic in the second.
{{ config(materialized='view') }}

select
    model_a,
    topic_a,
    model_b,
    topic_b,
    measure,
    cast(similarity as double) as similarity,
    cast(floor as double) as floor,
    is_matched,
    is_mutual,
    class,
    case class
        when 'lost' then 'new'
        when 'split' then 'merged'
        when 'merged' then 'split'
        else class
    end as class_from_b,
    missing_reason
from {{ ref('int_alignments') }}
where measure = {{ setting('compare.measure') }}
