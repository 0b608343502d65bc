select models.model_id
from {{ ref('models') }} as models
left join {{ ref('topics') }} as topics on models.model_id = topics.model_id
group by models.model_id, models.k
having count(topics.topic) != models.k or abs(sum(topics.prevalence) - 1) > 1e-4
