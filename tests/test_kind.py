from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gistline

TERMS = [
    (Path(__file__).parents[1] / "examples/terms-old.md").read_text("utf-8"),
    "We may suspend your access to the Services if you breach these Terms.",
    "We collect your email address and usage data. We do not share your information with anyone.",
    "The Licensee shall not copy or modify the Software, and shall pay any fees under this "
    "Agreement.",
]
NEWS = [
    "Ferry halted.",
    "The council voted on Tuesday to close the old bridge for repairs.",
    "Pebblenote changes its privacy policy and terms of service.",
    "Pebblenote will update its privacy policy next month. Users' data may be shared with third "
    "parties.",
    "Pebblenote changed its terms of service on Monday, giving itself the right to train AI on "
    'customers\' notes. "You grant us a perpetual license to your content," the terms now read. '
    "The company said it would not sell personal data, but critics were not convinced.",
    "Die Fähre fährt ab Montag wieder, sagte ein Sprecher der Reederei.",
    "Welcome to our monthly open thread! You can ask us anything in the comments, and we will do "
    "our best to answer. If you would rather write privately, you can email us.",
    "Hi friends! If you have any questions or ideas for our next bake, please send them to us, or "
    "post your photos below. We may use any of them in our newsletter, if you like. " * 6,
    "Hey friends! We're so excited to share our new app with you. You can now save your recipes to "
    "your account. If you have any questions, please contact us. We hope you love it!",
    "!!!",
]


@pytest.mark.parametrize("text", TERMS)
def test_terms_are_detected(text):
    assert gistline.summarize(text).kind == "terms"


@pytest.mark.parametrize("text", NEWS)
def test_everything_else_is_news(text):
    assert gistline.summarize(text).kind == "news"


def test_a_given_kind_wins():
    assert gistline.summarize(TERMS[0], kind="news").kind == "news"
    assert gistline.summarize(NEWS[1], kind="terms").kind == "terms"


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.sampled_from(TERMS + NEWS), min_size=1, max_size=8))
def test_a_kind_does_not_depend_on_the_batch(texts):
    kinds = [summary.kind for summary in gistline.summarize_many(texts)]
    assert kinds == ["terms" if text in TERMS else "news" for text in texts]
