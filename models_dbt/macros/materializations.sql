{# Our models are built in one statement each, comments included. dbt's own way swaps tables in by renaming, with
   about ten statements per model, for the sake of readers; the private warehouse has none. Analysts' models keep
   dbt's way, with its hooks, grants and indexes. #}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set is_ours = model.package_name == 'topicproof' %}
    {{ return(replace_in_place('table') if is_ours else dbt.materialization_table_duckdb()) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {% set is_ours = model.package_name == 'topicproof' %}
    {{ return(replace_in_place('view') if is_ours else dbt.materialization_view_duckdb()) }}
{% endmaterialization %}

{% macro replace_in_place(kind) %}
    {% set relation, existing = this.incorporate(type=kind), load_cached_relation(this) %}
    {% call statement('main') %}
        {% if existing and existing.type != kind %}drop {{ existing.type }} {{ existing }};{% endif %}
        create or replace {{ kind }} {{ relation }} as (
            {{ compiled_code }}
        );
        comment on {{ kind }} {{ relation }} is $text${{ model.description | trim }}$text$;
        {% for name, column in model.columns.items() %}
            comment on column {{ relation }}."{{ name }}" is $text${{ column.description | trim }}$text$;
        {% endfor %}
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}
