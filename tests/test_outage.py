import asyncio
from contextlib import closing

from gistline.pipeline.model import load_model
from gistline_services.kafka.outlet import BrokerError
from gistline_services.store.database import open_state
from gistline_services.store.watched import KnownPage, Watched
from gistline_services.watcher.sources import Sources
from gistline_services.watcher.watcher import Watcher
from support.texts import ARTICLE, TERMS
from support.website import feed, page


def test_an_item_outlasts_any_number_of_failed_deliveries(website):
    website.pages = {"/feed": feed("/1"), "/1": page(ARTICLE)}
    sources = Sources(feed=[{"url": f"{website.url}/feed", "every_seconds": 0.001}], pace_seconds=0)
    offered, stopping = [], asyncio.Event()

    async def deliver(document):
        offered.append(document.text)
        if len(offered) < 40:
            raise BrokerError("Kafka can't be reached")
        stopping.set()

    with closing(open_state(None)) as state:
        watcher = Watcher(sources, Watched(state), load_model(), deliver, stopping)
        asyncio.run(asyncio.wait_for(watcher.run(), 60))
    assert offered == [ARTICLE.strip()] * 40


def test_a_page_whose_id_had_a_token_misses_no_change(website):
    website.pages = {"/terms?token=1": page(TERMS.replace("30 days", "7 days"))}
    sources = Sources(terms=[{"url": f"{website.url}/terms?token=1"}], pace_seconds=0)
    offered, stopping = [], asyncio.Event()

    async def deliver(document):
        offered.append((document.id, "7 days" in document.text))
        if len(offered) == 2:
            stopping.set()

    with closing(open_state(None)) as state:
        Watched(state).set_page(sources.terms[0].key, KnownPage(TERMS, None, "delivered"))
        watcher = Watcher(sources, Watched(state), load_model(), deliver, stopping)
        asyncio.run(asyncio.wait_for(watcher.run(), 60))
    assert offered == [(f"{website.url}/terms", False), (f"{website.url}/terms", True)]
