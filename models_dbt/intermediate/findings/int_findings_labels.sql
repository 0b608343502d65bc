{{ config(materialized='ephemeral') }}

with preferred as (
    select * from {{ ref('models') }}
    where is_preferred
),

progress as (
    select
        model_id,
        preferred.k,
        count(agreement.final_label) as n_final,
        count(*) - count(agreement.final_label) as n_waiting
    from {{ ref('label_agreement') }} as agreement
    inner join preferred using (model_id)
    group by model_id, preferred.k
),

-- An old label that has been given again needs no more attention.
stranded as (
    select * from {{ ref('topic_labels') }}
    qualify not bool_or(status = 'current') over (partition by lower(label), lower(labeller))
),

offered as (
    select count(distinct topic) as n_topics
    from {{ ref('label_offers') }}
    inner join preferred using (model_id)
)

select
    1 as place,
    format('{} of the {} topics of {} have a final label', n_final, k, model_id)
    || if(n_waiting > 0, format('; awaiting agreement: {}.', n_waiting), '.') as finding
from progress
union all
select
    2 as place,
    format(
        'Labels for an earlier fit are kept but not shown ({} in topic_labels.csv). '
        || 'The Labels page offers a match for {} of the preferred model''s topics.',
        count(*), (select offered.n_topics from offered)
    ) as finding
from stranded
where fingerprint is not null and status != 'no such topic'
having count(*) > 0
union all
select
    3 as place,
    format(
        'topic_labels.csv, row {}: there is {}, so its label is not shown (rows like it: {}).',
        min(file_row), arg_min(status, file_row), count(*)
    ) as finding
from {{ ref('topic_labels') }}
where status = 'no such topic' or fingerprint is null
having count(*) > 0
