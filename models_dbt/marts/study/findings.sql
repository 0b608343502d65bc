-- The study's main findings in words. Each subject's model gives a `place` and a `finding` per line.
{% set subjects = [
    'topics', 'inputs', 'codes', 'compare', 'choose_k', 'labels', 'citations', 'themes', 'groups', 'outside'
] %}

with lines as (
    {% for subject in subjects %}
        select
            {{ loop.index }} as subject_place,
            '{{ subject }}' as subject,
            place,
            finding
        from {{ ref('int_findings_' ~ subject) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    row_number() over (order by subject_place, place, finding) as position,
    subject,
    finding
from lines
order by position
