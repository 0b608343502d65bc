"""Late documents, and models fitted elsewhere."""

import pandas as pd

from ..warehouse import Warehouse


def late_outcomes(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame(
        """
        select coalesce(excluded_reason, 'scored') as outcome, count(*) as n_documents
        from late_documents group by excluded_reason order by excluded_reason nulls first
        """
    )


def late_topics(warehouse: Warehouse, model_id: str) -> pd.DataFrame:
    return warehouse.frame(
        "select topic, name, corpus_prevalence, late_prevalence from late_topics where model_id = ? order by topic",
        model_id,
    )


def late_documents(warehouse: Warehouse, model_id: str, topic: int) -> pd.DataFrame:
    return warehouse.frame(
        """
        select doc_id, scored.share, text
        from (from late_document_topics where model_id = ? and topic = ? order by share desc, doc_id limit 20) as scored
        inner join late_documents using (doc_id)
        order by scored.share desc, doc_id
        """,
        model_id,
        topic,
    )


def unscored_documents(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame(
        "select doc_id, excluded_reason as reason, text from late_documents where reason is not null "
        "order by position limit 200"
    )


def imported_models(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame(
        """
        select
            model_id, format, k, n_with_shares as "Documents with shares", n_unmatched_ids as "Unknown ids",
            n_not_in_file, n_outliers, n_rescaled
        from imported_models order by model_id
        """
    )


def imported_topics(warehouse: Warehouse, model_id: str) -> pd.DataFrame:
    return warehouse.frame(
        """
        select topic, source_topic, source_words, matched_weight, missing_reason
        from imported_topics where model_id = ? order by topic
        """,
        model_id,
    )


def unmatched_documents(warehouse: Warehouse, model_id: str) -> pd.DataFrame:
    return warehouse.frame(
        """
        select coalesce(doc_id, source_id) as id, missing_reason as reason
        from imported_documents where model_id = ? and reason is not null
        order by doc_id is not null, reason desc, id limit 1000
        """,
        model_id,
    )
