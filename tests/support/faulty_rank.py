"""The command, with a rank stage that raises, hangs or dawdles on documents with certain ids.

Its watcher hangs on every document.
"""

import time

from gistline.errors import DeviceError
from gistline.pipeline import stages
from gistline.pipeline.table import STAGES
from gistline_services.cli import main
from gistline_services.kafka import tools


def hang(*_, **__):
    print("hanging", flush=True)
    time.sleep(600)


def faulty_rank(batch, *arguments):
    ids = {document.id for document in batch.documents}
    if "raises" in ids:
        raise ZeroDivisionError("planted")
    if "device" in ids:
        raise DeviceError("CUDA error: unspecified launch failure")
    if "hangs" in ids:
        hang()
    if "dawdles" in ids:
        print("dawdling", flush=True)
        time.sleep(15)
    time.sleep(0.3 * sum(id.startswith("slow") for id in ids))
    return stages.rank(batch, *arguments)


if __name__ == "__main__":
    vars(STAGES["rank"])["work"] = faulty_rank  # In place, since the library holds the stage too.
    tools.admit = hang
    main()
