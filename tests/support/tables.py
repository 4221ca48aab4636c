from io import BytesIO

import pyarrow
import pyarrow.parquet


def parquet(rows):
    file = BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    pyarrow.default_memory_pool().release_unused()  # Or it would count as the reader's memory.
    return file.getvalue()
