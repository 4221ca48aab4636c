import random
from itertools import chain, zip_longest

import pytest

import gistline
from support.pdfs import LEFT, LETTER, TOP, lines, pdf, rule, strike_out, text, wrap

TERMS = [
    "These terms govern your use of the Larkbox service, and by making an account you accept them.",
    "We do not use your content to train AI models, and we never sell it to anyone at all.",
    "You may close your account at any time, and we will then delete your notes within 30 days.",
    "The service costs $12 a month, which we charge to your card on the first day of each month.",
]
HEAD, FOOT = 35, 810


@pytest.fixture
def read(tmp_path):
    def read(*pages, **keywords):
        (tmp_path / "a.pdf").write_bytes(pdf(*pages, **keywords))
        return gistline.read(tmp_path / "a.pdf")[0].text.split("\n\n")

    return read


def cut(rows, count):
    size = -(-len(rows) // count)
    return [rows[at : at + size] for at in range(0, len(rows), size)]


def across(columns):
    return list(chain.from_iterable(zip_longest(*columns, fillvalue="")))


def nothing(number):
    return []


RUNNING = {
    "title": lambda n: [text("Larkbox | Legal", y=HEAD)],
    "two rows": lambda n: [text("Larkbox", y=HEAD), text("Terms, version 2", y=HEAD + 13)],
    "not on the first page": lambda n: [text("Larkbox Terms", y=HEAD, size=8)] * (n > 1),
    "alternating": lambda n: [text(["Larkbox", "Terms of Service"][n % 2], y=HEAD, size=8)],
    "of": lambda n: [text(f"Page {n} of 7", y=FOOT)],
    "dashes": lambda n: [text(f"- {n} -", 280, FOOT)],
    "roman": lambda n: [text(["i", "ii", "iii", "iv"][n - 1], 280, FOOT)],
    "from 41": lambda n: [text(str(40 + n), 280, 740)],
    "in the title": lambda n: [text(f"Larkbox Terms | {n}", y=FOOT)],
    "notice": lambda n: [text("© 2026 Larkbox. All rights reserved.", y=FOOT)],
    "watermark": lambda n: [text("DRAFT", 200, 500, 40, direction="0.7 0.7 -0.7 0.7")],
}


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("running", RUNNING.values(), ids=RUNNING)
def test_running_text_is_left_out(read, running, count):
    bodies = list(enumerate(map(lines, cut(wrap(TERMS, 40), count)), 1))
    assert read(*(running(n) + body for n, body in bodies)) == TERMS
    assert read(*(body + running(n) for n, body in bodies)) == TERMS


def test_one_page_loses_its_number_and_what_a_browser_adds(read):
    body = lines(wrap(TERMS, 60))
    head = [text("3/14/26, 9:05 AM", 20, 20, 8), text("Terms", 300, 20, 8)]
    foot = [text("https://example.com/terms", 20, 825, 8), text("1/1", 560, 825, 8)]
    assert read(body + head + foot) == read([*body, text("1", 300, FOOT)]) == TERMS


def test_a_header_does_not_turn_a_promise_around(read):
    first, second = lines([*wrap(TERMS[:1], 60), "We do not"]), lines([TERMS[1][10:]])
    header = RUNNING["title"](0)
    summary = gistline.summarize("\n\n".join(read(header + first, header + second)), kind="terms")
    assert summary.findings == gistline.summarize("\n\n".join(TERMS[:2]), kind="terms").findings


@pytest.mark.parametrize("y", [HEAD, FOOT])
@pytest.mark.parametrize(
    "wording", ["The fee is ${}.", "Monthly fee: ${}", "Section {}", "Notice: {} days", "Seats: {}"]
)
def test_lines_that_differ_by_a_figure_stay(read, wording, y):
    edges = [wording.format(n) for n in (1, 2)]
    pages = [[text(edges[n], y=y), *lines(wrap(TERMS[n : n + 1], 60))] for n in (0, 1)]
    assert sorted(read(*pages)) == sorted(edges + TERMS[:2])


def test_the_body_may_repeat_itself_or_end_in_a_number(read):
    rows = ["Fees", "", *wrap(TERMS[3:], 60), "Nothing is refunded."]
    assert read(lines(rows), lines(rows)) == ["Fees", TERMS[3], "Nothing is refunded."] * 2
    rows = ["The most accounts that you may have is", "1"]
    assert " ".join(read(lines(rows, y=780))) == " ".join(rows)


def test_a_footnote_waits_for_the_end_of_the_sentence(read):
    first, second = wrap(TERMS[1:2], 60)[:2]
    note = "Except where the law says so."
    assert read([text(first), text(note, y=740, size=8)], [text(second)]) == [TERMS[1], note]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("tim-|ber", "timber"),
        ("with-|out", "without"),
        ("LIA-|BILITY", "LIABILITY"),
        ("indem-|nitees", "indemnitees"),
        ("41-|year-old", "41-year-old"),
        ("41-year-|old", "41-year-old"),
        ("well-|known", "well-known"),
        ("third-|party", "third-party"),
        ("non-|exclusive", "non-exclusive"),
        ("e-|mail", "e-mail"),
        ("anti-|Larkbox", "anti-Larkbox"),
        ("pre-|and post-sale", "pre- and post-sale"),
        ("on-line or on-|line", "on-line or on-line"),
        ("ﬁnal and/|or", "final and/or"),
    ],
)
def test_only_the_hyphens_that_break_a_word_go(read, broken, whole):
    first, second = f"It speaks of the {broken} matter.".split("|")
    expected = [f"It speaks of the {whole} matter."]
    assert read(lines([first, second])) == read([text(first)], [text(second)]) == expected


@pytest.mark.parametrize("draw", [across, chain.from_iterable])
@pytest.mark.parametrize("count", [2, 3])
def test_columns_under_a_title_are_read_in_order(read, count, draw):
    title = "The Terms of Service of Larkbox, for Everyone"
    columns = cut(wrap(TERMS, 75 // count), count)
    body = list(
        draw([lines(rows, LEFT + at * 510 / count, 130) for at, rows in enumerate(columns)])
    )
    heading = [text(title, size=16)]
    for found in (read(heading + body), read(body + heading)):
        assert (found[0], " ".join(found[1:])) == (title, " ".join(TERMS))


@pytest.mark.parametrize("draw", [across, chain.from_iterable])
@pytest.mark.parametrize(
    "table",
    [
        [("Plan", "Price"), ("Basic", "$5"), ("Team", "$20")],
        [("1.", "Be kind."), ("2.", "Pay on time."), ("3.", "Keep it legal.")],
        [
            ("your name and address", "to send you the goods"),
            ("your payment details", "to charge you for them"),
            ("the pages that you visit", "to show you adverts"),
        ],
    ],
)
def test_a_row_keeps_its_cells(read, table, draw):
    left, right = zip(*table, strict=True)
    assert read(list(draw([lines(left), lines(right, 250)]))) == [" ".join(row) for row in table]


def test_cells_of_several_lines_stay_whole(read):
    cells = [
        lines(wrap([cell], 35), LEFT + at % 2 * 250, TOP + at // 2 * 50)
        for at, cell in enumerate(TERMS)
    ]
    assert " ".join(read(list(chain(*cells)))) == " ".join(TERMS)


def test_a_raised_digit_is_not_part_of_the_number(read):
    x = LEFT + 9 * LETTER
    page = [text("Within 30"), text("3", x, TOP - 4, 6), text(" days.", x + 3.6)]
    assert read(page) == ["Within 30³ days."]


def test_struck_text_is_left_out_but_underlined_text_is_not(read):
    line, left, right = text("We do not sell it."), LEFT + 3 * LETTER, LEFT + 9 * LETTER
    assert read([line, rule(left, right, TOP - 3)]) == ["We sell it."]
    assert read([line], annotations=strike_out(left, right, TOP)) == ["We sell it."]
    assert read([text("Pay $1020."), rule(LEFT + 30, LEFT + 42, TOP - 3)]) == ["Pay $20."]
    for other in (rule(left, right, TOP + 1), rule(left, right, TOP - 9), rule(0, 600, TOP - 3)):
        assert read([line, other]) == ["We do not sell it."]


def test_the_verbatim_text_keeps_its_lines_and_headers(tmp_path):
    page = [text("Larkbox", y=HEAD), *lines(["It is well-", "known to", "all."])]
    (tmp_path / "a.pdf").write_bytes(pdf(page, page))
    assert gistline.read(tmp_path / "a.pdf")[0].rereading.text == "\n".join(
        ["Larkbox\nIt is wellknown to\nall."] * 2
    )


def test_a_damaged_file_is_read_or_refused(tmp_path):
    chance, whole = random.Random(0), pdf(lines(wrap(TERMS, 40)), [text("Two"), rule(0, 9, 9)])
    for _ in range(100):
        data = bytearray(whole)
        for _ in range(8):
            data[chance.randrange(9, len(data))] = chance.choice(b"0123456789-. /<[\xff")
        (tmp_path / "a.pdf").write_bytes(data)
        try:
            assert gistline.read(tmp_path / "a.pdf")[0].text
        except gistline.InputError as error:
            assert "PDF" in str(error)


def lay_out(paragraphs, chance):
    count, height = chance.randint(1, 3), chance.randint(8, 45)
    rows = wrap(paragraphs, chance.randint(70, 80) // count)
    columns = [rows[at : at + height] for at in range(0, len(rows) - 1, height)]
    draw = chance.choice([across, chain.from_iterable])
    running = chance.choice([nothing, RUNNING["of"], RUNNING["dashes"]])
    for first in range(0, len(columns), count):
        own = enumerate(columns[first : first + count])
        body = draw([lines(rows, LEFT + at * 520 / count) for at, rows in own])
        yield [text("Larkbox Terms", y=HEAD, size=8), *body, *running(first // count + 1)]


@pytest.mark.parametrize("seed", range(40))
def test_any_layout_reads_back_whole(read, seed):
    chance = random.Random(seed)
    words = [*" ".join(TERMS).replace(".", "").split(), "third-party", "well-known", "2", "U.S."]
    paragraphs = [
        f"We {' '.join(chance.choices(words, k=chance.randint(4, 50)))} too."
        for _ in range(chance.randint(4, 20))
    ]
    found = read(*lay_out(paragraphs, chance), turn=chance.choice([0, 0, 90, 180]))
    assert " ".join(found) == " ".join(paragraphs)
    assert all(paragraph.endswith(".") for paragraph in found)


def test_another_layout_is_no_change_but_another_price_is(read):
    def version(paragraphs, seed):
        return "\n\n".join(read(*lay_out(paragraphs, random.Random(seed))))

    dearer = [paragraph.replace("$12", "$13") for paragraph in TERMS]
    for seed in range(1, 6):
        assert not gistline.compare(version(TERMS, 0), version(TERMS, seed)).changes
        assert len(gistline.compare(version(TERMS, 0), version(dearer, seed)).changes) == 1
