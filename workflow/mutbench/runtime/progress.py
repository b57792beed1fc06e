"""What a job logs about itself: how far its long loops are, and what it has used."""

import logging
import resource
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

QUIET_SECONDS = 10

Item = TypeVar("Item")

logger = logging.getLogger(__name__)


def with_progress(items: Iterable[Item], total: int, what: str) -> Iterator[Item]:
    """Yield the items, logging how many are done. A loop that is over in seconds logs nothing."""
    last_said = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last_said >= QUIET_SECONDS:
            logger.info("%s: %d of %d", what, done, total)
            last_said = time.monotonic()


def peak_memory_mb() -> float:
    """Return the most memory that this process has held so far."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
