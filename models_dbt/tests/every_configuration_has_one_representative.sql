select configuration
from {{ ref('models') }}
group by configuration
having count(*) filter (where is_representative) != 1
