{# DuckDB macros that travel with the warehouse. They are stored once the marts that they read exist. #}
{% macro store_sql_macros() %}
    {% if execute and adapter.get_relation(target.database, 'main', 'documents')
        and adapter.get_relation(target.database, 'main', 'document_topics') %}
        create or replace macro top_documents(wanted_model, wanted_topic, n := 10) as table
        select shares.doc_id, shares.share, documents.text
        from main.document_topics as shares
        inner join main.documents as documents on shares.doc_id = documents.doc_id
        where shares.model_id = wanted_model and shares.topic = wanted_topic and documents.excluded_reason is null
        order by shares.share desc, documents.position asc
        limit n;
        comment on macro table top_documents is 'The n documents with the highest share of a topic.';
    {% endif %}
{% endmacro %}
