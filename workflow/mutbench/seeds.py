"""Random streams that depend on the seed and on names, never on order or thread count."""

import hashlib
import json

import numpy as np


def derive_seed(seed: int, *names: str | int) -> int:
    """A 32-bit seed of its own for the task that `names` identify."""
    identity = json.dumps([str(part) for part in (seed, *names)])
    return int.from_bytes(hashlib.sha256(identity.encode()).digest()[:4], "big")


def stream(seed: int, *names: str | int) -> np.random.Generator:
    """Return a random generator of its own for the task that `names` identify."""
    return np.random.default_rng(derive_seed(seed, *names))
