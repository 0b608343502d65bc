-- One row per model and topic, at the study's threshold.
select *
from {{ ref('metatopic_members_at') }}({{ setting('compare.threshold', 'double') }})
