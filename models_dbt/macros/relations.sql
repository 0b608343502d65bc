{# Views name no database, so they still work when the file is renamed or attached under another name. #}
{% macro ref() -%}
    {{ return(builtins.ref(*varargs, **kwargs).include(database=false)) }}
{%- endmacro %}

{% macro source(source_name, table_name) -%}
    {{ return(builtins.source(source_name, table_name).include(database=false)) }}
{%- endmacro %}

{# Only marts go in `main`. A model's layer follows from the prefix of its name. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- set layers = {'stg_': 'staging', 'int_': 'intermediate'} -%}
    {{ custom_schema_name or layers.get(node.name[:4], target.schema) }}
{%- endmacro %}
