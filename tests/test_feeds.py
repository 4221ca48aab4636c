import json

import pytest

import gistline


@pytest.fixture
def read(tmp_path):
    def read(*items):
        body = "".join(f"<item>{each}</item>" for each in items)
        media = 'xmlns:media="http://search.yahoo.com/mrss/"'
        feed = f'<rss version="2.0" {media}><channel><title>Quay</title>{body}</channel></rss>'
        (tmp_path / "a.rss").write_text(feed, "utf-8")
        return gistline.read(tmp_path / "a.rss")

    return read


def item(title, link="", guid=""):
    return f'<title>{title}</title><link>{link}</link><guid isPermaLink="false">{guid}</guid>'


def test_an_item_is_known_by_its_guid_or_else_its_untracked_link(read):
    link = "https://example.org/a?id=4&copy=2"
    items = read(item("A", "https://example.org/", "a"), item("B", f"{link}&utm_term=1#top"))
    assert [each.id for each in items] == ["a", link]


@pytest.mark.parametrize("link", ["", "https://example.org/status"])
@pytest.mark.parametrize("guid", ["", "none"])
def test_items_that_share_a_link_or_a_guid_stay_apart(read, link, guid):
    assert len({each.id for each in read(*(item(title, link, guid) for title in "ABCC"))}) == 3


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<title>Hi &#55357;&#56832; &#xD83D; &#99999999999;</title>", "Hi 😀 \ufffd \ufffd"),
        ("<description>AT&T at home\0</description>", "AT&T at home"),
        ("<description><![CDATA[<figcaption>Gulls</figcaption>A & B]]></description>", "A & B"),
        ("<description>Cut <!-- here</description>", "Cut"),
        ("<description><![CDATA[<p>Cut</p><!-- here]]></description>", "Cut"),
        (
            "<media:description>A long caption</media:description><description>Own</description>",
            "Own",
        ),
        ("<title>Film</title><media:description>Of a pier</media:description>", "Of a pier"),
        ("<description>Write &amp;lt;p&amp;gt; first</description>", "Write <p> first"),
    ],
)
def test_an_awkward_item_is_read_and_so_are_the_rest(read, markup, text):
    assert [each.text for each in read(markup, item("Next"))] == [text, "Next"]


@pytest.mark.parametrize("name", ["feed.json", "feed"])
def test_a_json_feed_gives_its_items(tmp_path, name):
    entries = [
        {"id": 7, "url": "https://example.org/7", "content_html": "<p>Rain <b>fell</b>.</p>"},
        {
            "id": "8",
            "title": "Sun",
            "content_text": "a <b> c\ud83d",
            "date_published": "2027-01-05T10:00:00+01:00",
        },
    ]
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Quay", "items": entries}
    (tmp_path / name).write_text(json.dumps(feed))
    assert [
        (each.id, each.text, each.source, each.published_at)
        for each in gistline.read(tmp_path / name)
    ] == [
        ("7", "Rain fell.", "Quay", None),
        ("8", "a <b> c\ufffd", "Quay", "2027-01-05T09:00:00Z"),
    ]
