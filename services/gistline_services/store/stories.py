"""Each story's latest state, as a result that replaces the one before."""

from dataclasses import replace

from gistline import wire
from gistline.messages import Story
from gistline_services.store.results import Results, StoredResult
from gistline_services.store.search import Listing, Selection
lazy from gistline_services.store.filing import Arrival, Store

TYPE = "story"
# The stream has to tell of a story that was withdrawn, but no list should show it.
STANDING = {"type": [TYPE], "state": ["standing"]}


def file_story(store: Store, arrival: Arrival) -> None:
    story: Story = arrival.message
    facets = {
        "id": story.id,
        "kind": "news",
        "state": "standing" if story.members else "withdrawn",
        "source": {member.source for member in story.members if member.source},
        "member": [member.id for member in story.members],
    }
    words = [story.text, *dict.fromkeys(member.title for member in story.members)]
    listing = Listing(TYPE, facets, words, identity=wire.encode(replace(story, origin=None)))
    earlier = store.results.page(Selection({"type": [TYPE], "id": [story.id]}))
    if store.results.add(listing, arrival.encoded, arrival.time):
        for result in earlier:
            store.results.remove(result.cursor)


def latest_state(results: Results, story: str) -> StoredResult | None:
    return next(iter(results.page(Selection({**STANDING, "id": [story]}))), None)
