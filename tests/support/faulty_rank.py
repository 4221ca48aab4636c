"""The command, with a rank stage that raises, hangs or dawdles on documents with certain ids."""

import time

from gistline import stages
from gistline_services.cli import main

real_rank = stages.rank


def faulty_rank(batch, *arguments):
    ids = {document.id for document in batch.documents}
    if "raises" in ids:
        raise ZeroDivisionError("planted")
    if "hangs" in ids:
        time.sleep(600)
    time.sleep(0.3 * sum(id.startswith("slow") for id in ids))
    return real_rank(batch, *arguments)


if __name__ == "__main__":
    stages.rank = faulty_rank
    main()
