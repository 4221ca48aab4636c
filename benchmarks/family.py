"""A process together with its children, such as those that read PDF and Word. For Linux."""

import time
from pathlib import Path


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


def cpu_of_running(pid):
    """Return the CPU seconds of a process, and of the children that it has not yet waited for."""
    return sum(time.clock_gettime(~each << 3 | 2) for each in (pid, *children_of(pid)))
