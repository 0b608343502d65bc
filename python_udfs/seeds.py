"""Random numbers that follow from the study's seed and a unit's identity, never from the order of work."""

import zlib

import numpy as np


def seed_of(seed: int, *identity: object) -> int:
    """A 64-bit seed. The identity is made of strings, numbers and None, such as ("fold", 3)."""
    spawn_key = tuple(zlib.crc32(str(part).encode()) for part in identity)
    return int(np.random.SeedSequence(seed, spawn_key=spawn_key).generate_state(1, np.uint64)[0])


def generator_of(seed: int, *identity: object) -> np.random.Generator:
    return np.random.default_rng(seed_of(seed, *identity))
