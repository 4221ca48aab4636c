"""Damaged files and messages, by seed. Each must end as a result or as an InputError."""

import gzip
import io
import json
import random
import re
from copy import deepcopy
from functools import cache
from zipfile import ZipFile

import gistline
from gistline import wire
from gistline.memory import Draft
from gistline.pipeline.model import load_model
from gistline.pipeline.runner import run
from gistline.pipeline.stages import Setup
from gistline.pipeline.table import STAGES
from support import pdfs
from support.tables import parquet
from support.texts import ARTICLE, CASES, EXAMPLES, REFERENCE, TERMS
from support.website import feed, page
from support.word_files import docx, paragraph

# An error of these kinds is our own slip, even if a reader has blamed the file for it.
_SLIPS = re.compile("as (HTML|Markdown|a PDF): [A-Z]|as a feed: (Attribute|Key|Index|Type)Error")
_SIGNS = """< > </ /> <!-- --> <![CDATA[ ]]> &#xD800; &#0; &#99999999999; &amp & <table> <tr> <td>
    <svg> <template> <select> <pre> <sup> <del> <frameset> <math> <h1> <li> <article> <plaintext>
    <title> [ ] ( ) ![ ** ~~ ``` | |-| # 1. \\ \\ud800 \\u0000 " ' , ; : { } null -1 1e999 0 .5
    99999999999 \ufeff \0 İ ß ² ٣ ſ 😀 中 … http:// @ \ufffe"""
_PIECES = [
    *_SIGNS.split(),
    *"\r\n\t\u2028\x85",
    *("\n\n", " " * 9, "<b hidden>", "<a href=#>", "<i data-cfemail=ff00>"),
]
_VALUES = [
    *(None, True, 0, -1, 1, 2**31, 2**63, -(2**63), 10**400, 1e308, 0.5, "", " ", "0", "9" * 400),
    *("\ud800", "\0", "AAAA", "html", "markdown", "oracle", "vos", "terms", "news", "<p>", "…"),
    *([], [[]], [[0, 0]], [[9, 2**70]], {}, {"a": 2**70}, json.loads("[" * 190 + "]" * 190)),
]
_ROWS = [{"id": 1, "text": TERMS, "reference": REFERENCE, "title": "Café"}] * 2


@cache
def _files():
    item = {"id": 1, "content_html": page(TERMS), "date_published": "2027-01-01", "url": "/a"}
    made = {
        "a.html": page(ARTICLE),
        "a.rss": feed("/1", "/2"),
        "feed.json": json.dumps({"version": "https://jsonfeed.org/version/1", "items": [item]}),
        "a.json": json.dumps(_ROWS),
        "a.jsonl": "\n".join(map(json.dumps, _ROWS)),
        "a.csv": f'Title\nid;text;words\n1;"{TERMS}";9\n2;Rain fell.\n',
        "a.story": f"{ARTICLE}\n@highlight\n{REFERENCE}",
        "a.txt.gz": gzip.compress(ARTICLE.encode(), mtime=0),
        "a.parquet": parquet(_ROWS),
        "a.docx": docx(
            f"{paragraph(TERMS)}<w:tbl><w:tr><w:tc>{paragraph(9)}</w:tc></w:tr></w:tbl>"
        ),
        "a.pdf": pdfs.pdf(*[[*pdfs.lines(pdfs.wrap([TERMS], 40)), pdfs.rule(9, 99, 87)]] * 2),
        "a.md": (EXAMPLES / "terms-new.md").read_bytes(),
    }
    made = [(name, each if type(each) is bytes else each.encode()) for name, each in made.items()]
    return made, [(path.name, path.read_bytes()) for path in sorted(CASES.iterdir())]


def _damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 2, 5, 20])):
        at, other = (chance.randint(0, len(data)) for _ in range(2))
        piece = chance.choice(
            [
                chance.choice(_PIECES).encode() * chance.choice([1, 1, 2, 600]),
                data[other : other + chance.choice([4, 40, 400])],
                chance.randbytes(1),
                b"",
            ]
        )
        data[at : at + chance.choice([0, 0, 1, 9, len(piece)])] = piece
    return bytes(data)


def _damaged_inside(data, chance):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(file, "w") as copy:
        for name in source.namelist():
            copy.writestr(
                name, _damaged(source.read(name), chance) if "doc" in name else source.read(name)
            )
    return file.getvalue()


def try_file(seed, folder):
    chance = random.Random(seed)
    name, data = chance.choice(chance.choice(_files()))
    damage = _damaged_inside if name == "a.docx" and seed % 3 else _damaged
    (folder / name).write_bytes(damage(data, chance))
    try:
        for document in gistline.read(folder / name):
            document.kind = chance.choice([None, "news", "terms"])
            wire.encode(gistline.evaluate(gistline.summarize(document)))
            wire.encode(gistline.compare(TERMS, document))
    except gistline.InputError as error:
        assert not _SLIPS.search(str(error)), error


@cache
def _messages():
    """Return each stage, with a good message from a topic that it reads."""
    setup = Setup(load_model(), is_tracked=True)
    documents = [
        gistline.Document(ARTICLE, reference=REFERENCE, metadata={"a": 1}),
        gistline.Document(page(TERMS), "html", id="a", kind="terms"),
    ]
    batches = run(STAGES.values(), documents, setup).batches
    return setup, [
        (stage, topic, json.loads(wire.encode(message)))
        for stage in STAGES.values()
        for topic in stage.reads[:1]
        for message in (topic.pack or list)(batches[topic])
    ]


def _change_a_value(fields, chance):
    while True:
        key = chance.choice(list(fields) if isinstance(fields, dict) else range(len(fields)))
        if not (isinstance(fields[key], dict | list) and fields[key] and chance.random() < 0.8):
            fields[key] = deepcopy(chance.choice(_VALUES))
            return
        fields = fields[key]


def try_message(seed):
    chance, (setup, messages) = random.Random(seed), _messages()
    stage, topic, fields = chance.choice(messages)
    fields = deepcopy(fields)
    for _ in range(chance.choice([0, 1, 1, 1, 2, 3])):
        _change_a_value(fields, chance)
    data = json.dumps(fields).encode()
    try:
        message = wire.decode(data if seed % 5 else _damaged(data, chance), topic.message_type)
        outputs = stage.carry_out(topic.unpack([message]), setup, Draft(None))
        for written, batch in zip(stage.writes, outputs, strict=True):
            wire.encode(written.messages_in(batch))
    except gistline.InputError, gistline.ModelError:  # The second is for another encoder's name.
        pass
