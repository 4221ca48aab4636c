from io import BytesIO

import pyarrow
import pyarrow.parquet


def parquet(rows):
    file = BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    return file.getvalue()
