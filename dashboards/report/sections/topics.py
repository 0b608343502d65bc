"""The preferred model's topics, and how the models were fitted."""

from collections.abc import Iterator

from ... import needs
from ...charts import topics as charts
from ...queries import topics as queries
from ...warehouse import Warehouse
from ..section import Block, Figure, Section, Table
from ..wording import counted, listed


def results(warehouse: Warehouse) -> Iterator[Block]:
    model_id = warehouse.preferred_model
    topics = queries.topics(warehouse, model_id)
    yield Figure(charts.prevalence(topics), f"Prevalence of the topics of the preferred model, {model_id}.")
    yield Table(
        topics[["topic", "label", "top_words", "prevalence", "stability", "npmi", "exclusivity"]],
        "The preferred model's topics, with their ten most probable terms.",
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
    return " ".join([*_fitting(warehouse), *_preferred(warehouse)])


def _fitting(warehouse: Warehouse) -> Iterator[str]:
    (grid,) = warehouse.rows(
        """
        select
            count(*) as n_models, list_sort(list(distinct k)) as sizes, max(run) as runs, max(sweeps) as sweeps,
            bool_and(learns_alpha) as learns_alpha, list_sort(list(distinct alpha)) as alpha,
            bool_and(learns_beta) as learns_beta, list_sort(list(distinct beta)) as beta
        from models where origin = 'grid'
        """
    )
    if not grid["n_models"]:
        return
    yield (
        f"We fitted {counted(grid['n_models'], 'model')} of latent Dirichlet allocation by collapsed Gibbs sampling, "
        f"with k = {listed(grid['sizes'])} topics, {counted(grid['runs'], 'random start')} per configuration and "
        f"{counted(grid['sweeps'], 'sweep')} each. Shares were averaged over late sweeps."
    )
    for prior, subject in ("alpha", "documents' shares"), ("beta", "topics' terms"):
        if grid[f"learns_{prior}"]:
            how = "learned by Minka's fixed-point iteration" + ", with one value per topic" * (prior == "alpha")
        else:
            how = "fixed at " + listed(f"{value:.3g}" for value in grid[prior])
        yield f"The prior on the {subject} ({prior}) was {how}."


def _preferred(warehouse: Warehouse) -> Iterator[str]:
    (model,) = warehouse.rows("from models where is_preferred")
    facts = [f"k = {model['k']}"] + [f"{name} = {model[name]:.3g}" for name in ("alpha", "beta") if model[name]]
    n_runs = warehouse.value("select count(*) from models where configuration = ?", model["configuration"])
    why = ""
    if warehouse.setting("models.preferred") == model["model_id"]:
        why = ", which we chose"
    elif model["origin"] == "grid" and n_runs > 1:
        why = f", the run most like the other {n_runs - 1} of its configuration"
    yield f"Results describe the model {model['model_id']} ({', '.join(facts)}){why}."
    yield "Prevalence is a topic's mean share over documents. NPMI and exclusivity (FREX) are of its ten top terms."


SECTION = Section("Topics", 20, results, methods, needs.MODELS)
