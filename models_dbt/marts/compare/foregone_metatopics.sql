-- One row per metatopic that the preferred model lacks, at the study's threshold.
select *
from {{ ref('foregone_metatopics_at') }}(
    (select max(model_id) filter (where is_preferred) from {{ ref('models') }}),
    {{ setting('compare.threshold', 'double') }}
)
