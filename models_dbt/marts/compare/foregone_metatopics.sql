-- One row per metatopic that the preferred model lacks, at the study's threshold.
select *
from {{ ref('foregone_metatopics_at') }}(
    (select model_id from {{ ref('models') }} where is_preferred), {{ setting('compare.threshold', 'double') }}
)
