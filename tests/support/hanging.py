"""The command, which says "Hanging" and does so on reading a document whose id is "hangs"."""

import os
import time

from gistline.pipeline import stages
from gistline.reading.intake import admit
from gistline_services.cli import main


def admit_or_hang(document, *arguments, **keywords):
    if document.id == "hangs":
        os.write(2, b"Hanging\n")
        time.sleep(600)
    return admit(document, *arguments, **keywords)


if __name__ == "__main__":
    stages.admit = admit_or_hang
    main()
