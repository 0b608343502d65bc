{# A value from study.toml by its dotted name, or NULL. A section's own name is 'true' if it is present. #}
{% macro setting(name, type='varchar') -%}
    (select cast(max(value) as {{ type }}) from {{ source('meta', 'settings') }} where name = '{{ name }}')
{%- endmacro %}

{# Sums of floats depend on the order in which threads add them. Sums of integers do not. #}
{% macro stable_sum(expression) -%}
    (sum(cast(cast({{ expression }} as double) * 1e12 as bigint)) / 1e12)
{%- endmacro %}

{% macro stable_avg(expression) -%}
    (avg(cast(cast({{ expression }} as double) * 1e12 as bigint)) / 1e12)
{%- endmacro %}
