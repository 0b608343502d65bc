"""The configurations and runs that a [models] section asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from topicproof.settings.models import Models

from .corpus import Corpus
from .sampler.chains import Chain, suits_lanes
from .seeds import seed_of


@dataclass(frozen=True)
class Configuration:
    """A prior that is None is learned."""

    k: int
    alpha: float | None
    beta: float | None

    @property
    def name(self) -> str:
        """Such as `k15`, or `k30_a0.1_b0.01` with fixed priors."""
        fixed = (f"_{letter}{prior:.6g}" for letter, prior in (("a", self.alpha), ("b", self.beta)) if prior)
        return f"k{self.k}{''.join(fixed)}"


@dataclass(frozen=True)
class Run:
    """All that a model depends on, apart from its tokens."""

    configuration: Configuration
    number: int
    sweeps: int
    lanes: bool
    seed: int

    @property
    def model_id(self) -> str:
        return f"{self.configuration.name}_r{self.number}"

    def chain(self, corpus: Corpus) -> Chain:
        return Chain(corpus, self.seed, self.configuration.alpha, self.configuration.beta)


def configurations(models: Models) -> list[Configuration]:
    """The preferred one first."""
    alphas: Sequence[float | str | None] = models.alpha or (None,)
    betas: Sequence[float | None] = models.beta or (None,)
    grid = (
        Configuration(k, 50 / k if isinstance(alpha, str) else alpha, beta)
        for k, alpha, beta in product(models.k, alphas, betas)
    )
    return list({configuration.name: configuration for configuration in grid}.values())


def runs_of(models: Models, seed: int) -> list[Run]:
    return [
        Run(each, number, models.sweeps, suits_lanes(each.k, models.runs), seed_of(seed, each.name, number))
        for each in configurations(models)
        for number in range(1, models.runs + 1)
    ]
