-- One row per metatopic and configuration, at the study's threshold.
select *
from {{ ref('metatopic_yields_at') }}({{ setting('compare.threshold', 'double') }})
