select count(*) as n_documents
from {{ ref('late_documents') }}
having
    count(*) != (select count(*) from {{ source('raw', 'late_documents') }})
    or count(*) != count(excluded_reason) + count(topic)
