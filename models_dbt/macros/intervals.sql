{# An end of Wilson's 95% interval for a share: `side` is '-' for the lower one and '+' for the upper. #}
{% macro wilson(successes, trials, side) -%}
    least(greatest(
        ({{ successes }} + 1.920729 {{ side }} 1.959964
            * sqrt({{ successes }} * ({{ trials }} - {{ successes }}) / {{ trials }} + 0.960365))
        / ({{ trials }} + 3.841459),
    0), 1)
{%- endmacro %}
