"""The preferred model's topics, and how the models were fitted."""

from collections.abc import Iterator

from ... import needs
from ...charts import topics as charts
from ...queries import topics as queries
from ...warehouse import Warehouse
from ..section import Block, Figure, Section, Table


def results(warehouse: Warehouse) -> Iterator[Block]:
    model_id = warehouse.preferred_model
    topics = queries.topics(warehouse, model_id)
    yield Figure(charts.prevalence(topics), f"Prevalence of the topics of the preferred model, {model_id}.")
    yield Table(
        topics[["topic", "label", "top_words", "prevalence", "stability", "npmi", "exclusivity"]],
        "The preferred model's topics. Stability is the share of other runs that found the topic again.",
    )
    examples = warehouse.frame(
        """
        select topic, share, text from topic_documents inner join documents using (doc_id)
        where model_id = ? and rank <= 3 order by topic, rank
        """,
        model_id,
    )
    yield Table(examples, "The three documents with the highest share of each topic.", quotes_text=True)


def methods(warehouse: Warehouse) -> str:
    (model,) = warehouse.rows("from models where is_preferred")
    return f"The preferred model, {model['model_id']}, has {model['k']} topics."


SECTION = Section("Topics", 20, results, methods, needs.MODELS)
