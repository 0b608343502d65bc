-- One row per configuration: the run that stands for it.
select model_id
from {{ source('fitted', 'models') }}
qualify row_number() over (partition by configuration order by log_likelihood desc, run asc) = 1
