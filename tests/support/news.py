"""Made-up news: a few reports of a few events, and any number of unrelated ones."""

import random
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from gistline import Document, Tombstone
from support.texts import ARTICLE

START = datetime(2026, 3, 2, 8, tzinfo=UTC)

QUAKE = """An earthquake struck the coastal city of Valmora on Monday, \
killing at least {dead} people.

Rescue teams searched collapsed apartment blocks in the harbour district through the night. The \
tremor cut power to much of Valmora and closed its airport.

The mayor of Valmora declared a state of emergency and opened schools as shelters."""
QUAKE_AGAIN = """The death toll from the Valmora earthquake rose to {dead}, as rescue teams dug \
through collapsed apartment blocks in the coastal city.

Engineers warned that aftershocks could bring down damaged bridges.

The army flew in field hospitals and drinking water from the capital."""
STRIKE = """Train drivers at Northline Rail began a two-day strike over pay, halting most services.

The drivers' union rejected an offer of three percent. Northline Rail told passengers to stay home.

Talks between the company and the union are due to resume next week."""
STRIKE_AGAIN = """Most Northline Rail services were halted as train drivers went on strike in a \
dispute over pay.

Coach firms laid on extra journeys for stranded passengers. Ministers urged the union to talk."""


def report(name, text, title=None, hours=0, **fields):
    date = (START + timedelta(hours=hours)).isoformat()
    fields = {"source": f"{name} daily", "published_at": date, **fields}
    return Document(text, id=name, title=title, **fields)


def quake(name="quake", dead=5, **fields):
    return report(name, QUAKE.format(dead=dead), f"Valmora earthquake kills {dead}", **fields)


def quake_again(name="toll", dead=12, **fields):
    title = "Rescue teams dig on after Valmora earthquake"
    return report(name, QUAKE_AGAIN.format(dead=dead), title, **fields)


def morning():
    """Three stories, one of them with a reprint."""
    return [
        quake(),
        report("strike", STRIKE, "Northline Rail drivers strike", 1),
        report("ferry", ARTICLE, "Eastmere to get an electric ferry", 1),
        report("wire", "VALMORA (Wire) - " + QUAKE.format(dead=5), "Tremor hits coast", 2),
        report("trains", STRIKE_AGAIN, "Strike halts Northline Rail trains", 3),
        quake_again(hours=9),
    ]


def about(event, number, hours=0):
    """Reports of one event share their names, and have no sentence in common."""
    names = random.Random(f"event {event}").sample(range(10**6), 8)
    names = ["".join(chr(97 + int(digit)) for digit in f"{each:06}").title() for each in names]
    pick = random.Random(f"report {event} {number}")
    lines = [
        "The {} of {} met {} in {} and then went with {} to {}.".format(*pick.sample(names, 6))
        for _ in range(4)
    ]
    title = " ".join(names[:4])
    return report(f"{event}/{number}", "\n\n".join(lines), title, hours, kind="news")


def eventful_stream(seed, count, hours_apart=1.0):
    """Reports, reprints, revisions, redeliveries and tombstones."""
    chance, sent = random.Random(seed), []
    for number in range(count):
        fresh = about(number // 4 - chance.randrange(3), number, number * hours_apart)
        old, roll = chance.choice(sent[-30:] or [fresh]), chance.random()
        if roll < 0.1:
            yield Tombstone(old.id)
            continue
        if roll < 0.2:
            fresh.id = old.id
        elif roll < 0.3:
            fresh.text, fresh.title = old.text, old.title
        sent.append(old if roll > 0.9 else fresh)
        yield sent[-1]


def as_fields(document):
    return {name: value for name, value in asdict(document).items() if value is not None}


def without_origins(stories):
    """Take messages or their JSON, and return each story's last state by its id."""
    stories = (each if isinstance(each, dict) else asdict(each) for each in stories)
    last = {story["id"]: story | {"origin": None} for story in stories}
    return {name: story for name, story in last.items() if story["members"]}
