"""The command, with a rank stage that raises, hangs or dawdles on documents with certain ids."""

import time
from dataclasses import replace

from gistline.pipeline import stages
from gistline.pipeline.table import STAGES
from gistline_services.cli import main


def faulty_rank(batch, *arguments):
    ids = {document.id for document in batch.documents}
    if "raises" in ids:
        raise ZeroDivisionError("planted")
    if "hangs" in ids:
        time.sleep(600)
    time.sleep(0.3 * sum(id.startswith("slow") for id in ids))
    return stages.rank(batch, *arguments)


if __name__ == "__main__":
    STAGES["rank"] = replace(STAGES["rank"], work=faulty_rank)
    main()
