"""Topics by group and by period."""

import pandas as pd

from ..warehouse import Warehouse

TIME = "(time)"


def fields(warehouse: Warehouse) -> list[str]:
    return warehouse.column(
        "select field from group_fields where skipped_reason is null and period is null order by position"
    )


def skipped_fields(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame(
        'select field as "column", skipped_reason as why from group_fields where why is not null order by position'
    )


def prevalence(warehouse: Warehouse, model_id: str, field: str) -> pd.DataFrame:
    """Each group's prevalence of each topic, with its difference from the other groups together."""
    return warehouse.frame(
        """
        select
            value, position, topic, topics.name, own.prevalence, own.lower_limit, own.upper_limit, difference,
            coalesce(is_significant, false) as is_significant, n_documents, n_respondents, own.missing_reason
        from (from group_prevalence where model_id = $1 and field = $2) as own
        left join (from group_differences where model_id = $1 and field = $2 and other_value is null)
            using (value, topic)
        inner join (from topics where model_id = $1) as topics using (topic)
        order by topic, position
        """,
        model_id,
        field,
    )


def differences(warehouse: Warehouse, model_id: str, field: str, topic: int) -> pd.DataFrame:
    return warehouse.frame(
        """
        select
            value as "group", coalesce(other_value, 'all the others') as compared_with, difference, lower_limit,
            upper_limit, p_adjusted, is_significant
        from group_differences where model_id = ? and field = ? and topic = ?
        order by other_value is not null, p_value, value, other_value
        """,
        model_id,
        field,
        topic,
    )


def significant_differences(warehouse: Warehouse, model_id: str) -> pd.DataFrame:
    """The 40 clearest cases of a group with more of a topic than the other groups."""
    return warehouse.frame(
        """
        select field as "column", value as "group", name as topic, difference, lower_limit, upper_limit, p_adjusted
        from group_differences inner join topics using (model_id, topic)
        where model_id = ? and other_value is null and is_significant and difference > 0
        order by lower_limit desc, field, value, name limit 40
        """,
        model_id,
    )


def over_time(warehouse: Warehouse, model_id: str) -> pd.DataFrame:
    return warehouse.frame(
        """
        select
            period, period_start, topic, name, own.prevalence, own.lower_limit, own.upper_limit, n_documents,
            n_respondents, own.missing_reason, coalesce(is_significant, false) as has_trend
        from period_prevalence as own
        inner join topics using (model_id, topic)
        left join topic_trends using (model_id, topic)
        where model_id = ? order by topic, period_start
        """,
        model_id,
    )


def trends(warehouse: Warehouse, model_id: str) -> pd.DataFrame:
    return warehouse.frame(
        """
        select name as topic, change_per_year, lower_limit, upper_limit, p_adjusted, is_significant
        from topic_trends inner join topics using (model_id, topic)
        where model_id = ? order by change_per_year desc, name
        """,
        model_id,
    )


def top_documents(warehouse: Warehouse, model_id: str, topic: int, field: str, value: str) -> pd.DataFrame:
    return warehouse.frame(
        """
        select doc_id, share
        from document_topics semi join (from document_groups where field = ? and value = ?) using (doc_id)
        where model_id = ? and topic = ? order by share desc, doc_id limit 10
        """,
        field,
        value,
        model_id,
        topic,
    )
