"""What the page makes of text that is pasted, and of a file that is chosen."""

import pytest

from gistline import InputError
from gistline.pipeline.model import load_model
from gistline_services.gateway.desk.intake import chosen, pasted

SCRIPT = f"<script>{'var a = 1; ' * 2000}</script>"


@pytest.mark.parametrize(
    ("text", "plain", "notice"),
    [
        (f"<!doctype html><html>{SCRIPT}<p>Fees are final.", "Fees are final.", "a web page"),
        ("Fees\n====\n\nThey are [final](/fees).", "Fees\n\nThey are final.", "Markdown"),
    ],
    ids=["a page with a long head", "Markdown"],
)
def test_pasted_markup_is_read_as_its_file_would_be(text, plain, notice):
    document = pasted(text, "the text", "terms", load_model())
    assert document.text == plain
    assert notice in document.reading_notice


def test_one_sign_of_markdown_leaves_a_text_as_it_is():
    text = "# of seats: 5\nFees are final."
    assert pasted(text, "the text", None, load_model()).text == text


def test_pasted_rich_text_is_refused():
    with pytest.raises(InputError, match=r"^the text is in Rich Text Format"):
        pasted(r"{\rtf1\ansi Dear reader}", "the text", None, load_model())


@pytest.mark.parametrize("data", [b"", b" ", b"<svg></svg>"])
def test_an_error_names_the_chosen_file_once(data):
    with pytest.raises(InputError, match=r"^a\.txt: (?!a\.txt)"):
        chosen(data, "a.txt", None, load_model())
