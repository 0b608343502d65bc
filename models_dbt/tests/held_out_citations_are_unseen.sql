select
    least(citing, cited) as first_doc,
    greatest(citing, cited) as second_doc
from {{ source('fitted', 'citations') }}
group by first_doc, second_doc
having count(distinct split) > 1
