"""`gistline stories`"""


def stories() -> None:
    """Group news into stories, with a digest of each."""
    raise NotImplementedError
