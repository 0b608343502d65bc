-- One row per metatopic, at the study's threshold.
select *
from {{ ref('metatopics_at') }}({{ setting('compare.threshold', 'double') }})
