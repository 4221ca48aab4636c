"""The archive of a process that writes the state file, and so can store what it finds."""

import asyncio
from contextlib import suppress

from gistline.pipeline.model import Model
from gistline_services.store.archive import Archive
from gistline_services.store.database import StateError
from gistline_services.store.filing import Store


class LiveArchive(Archive):
    def __init__(self, store: Store, model: Model) -> None:
        super().__init__(store.database, model)
        self._store, self._turn = store, asyncio.Lock()

    async def explain_the_rest(self) -> None:
        """Most versions have their summary's findings. The others get theirs once, here."""
        async with self._turn:
            for version in self.unexplained():
                explained = await asyncio.to_thread(self.explain, *version)
                with suppress(StateError), self._store.database:
                    self._store.history.add_findings(*version, *explained)
