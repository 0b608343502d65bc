"""Metatopics at any threshold, and the codes that they recover."""

import pandas as pd

from ..needs import Needs
from ..warehouse import Warehouse

TREE = Needs("from metatopics", "Metatopics need at least two models.", "[models]\nk = 30\nalpha = [0.01, 0.1]")


def threshold(warehouse: Warehouse) -> float:
    return float(warehouse.setting("compare.threshold") or 0)


def clustered_models(warehouse: Warehouse) -> list[str]:
    return warehouse.column("select distinct model_id from metatopic_members")


def metatopics(warehouse: Warehouse, threshold: float) -> pd.DataFrame:
    return warehouse.frame("select * exclude (word_weights) from metatopics_at(?)", threshold)


def yields(warehouse: Warehouse, threshold: float) -> pd.DataFrame:
    return warehouse.frame(
        """
        select yields.*, configuration as source from metatopic_yields_at(?) as yields
        inner join (select configuration, k, alpha, beta from models where is_representative) using (configuration)
        order by k, alpha, beta, configuration, metatopic
        """,
        threshold,
    )


def yields_by_model(warehouse: Warehouse, threshold: float) -> pd.DataFrame:
    return warehouse.frame(
        """
        select metatopic, model_id as source, 1.0::double as share, string_agg(topic, ', ' order by topic) as topics
        from metatopic_members_at(?) inner join models using (model_id)
        group by metatopic, model_id, k, configuration, run
        order by k, configuration, run, metatopic
        """,
        threshold,
    )


def members(warehouse: Warehouse, threshold: float, metatopic: int) -> pd.DataFrame:
    return warehouse.frame(
        """
        select model_id, topic, label, prevalence, top_words
        from metatopic_members_at(?) inner join topics using (model_id, topic)
        where metatopic = ? order by position
        """,
        threshold,
        metatopic,
    )


def foregone(warehouse: Warehouse, model_id: str, threshold: float) -> pd.DataFrame:
    return warehouse.frame(
        """
        select
            metatopic, foregone.top_words, share_of_models, topics.name as closest_topic, closest_similarity, is_variant
        from foregone_metatopics_at($1, $2) as foregone
        inner join topics on topics.model_id = $1 and topics.topic = foregone.closest_topic
        order by is_variant, n_models desc, metatopic
        """,
        model_id,
        threshold,
    )


def code_recovery(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame(
        """
        select
            code, share_of_runs, share_of_sizes, metatopic_name as commonest_metatopic, share_by_metatopic,
            missing_reason
        from code_recovery order by share_of_runs desc, share_by_metatopic desc, code
        """
    ).dropna(axis="columns", how="all")


def code_recovery_by_configuration(warehouse: Warehouse) -> pd.DataFrame:
    return warehouse.frame(
        """
        select cells.*, code as name, configuration as source
        from code_recovery_by_configuration as cells inner join code_recovery using (code)
        order by share_of_runs desc, share_by_metatopic desc, code, k, configuration
        """
    )


def code_metatopics(warehouse: Warehouse, code: str) -> pd.DataFrame:
    return warehouse.frame(
        """
        select name, n_models, share_of_models, array_to_string(sizes, ', ') as sizes, mean_tjur_r2
        from code_metatopics where code = ? order by rank
        """,
        code,
    )
