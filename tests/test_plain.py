from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gistline
from gistline.findings.clauses import Passage
from gistline.pipeline.model import load_model

TERMS = (Path(__file__).parents[1] / "examples/terms-new.md").read_text("utf-8")
WORST_FIRST = ["blocker", "bad", "neutral", "good"]

# Model-labelled. Before the bar are the statements that must be found or, with "-", must not be.
CLAUSES = r"""
sells-data -does-not-sell | We may sell your personal information to third parties for any purpose.
sells-data -does-not-sell | Acme sells customer data to marketers.
does-not-sell -sells-data | We never sell, rent or trade your personal information.
does-not-sell -sells-data | Acme won’t sell your personal data.
does-not-sell -sells-data | At no time do we sell your data to anyone.
does-not-sell -sells-data | Neither we nor our partners sell your personal information.
does-not-sell -sells-data | We do not and will not sell your personal information.
does-not-sell -sells-data | WE DO NOT SELL YOUR PERSONAL INFORMATION.
does-not-sell -sells-data | We Do Not Sell Your Personal Information
does-not-sell -sells-data | What we don't do\n- Sell your personal data to third parties
-sells-data | What we never do\n\nSell your personal data to third parties.
-sells-data | We will never do any of the following.\n\n1. Sell your personal data to third parties.
-does-not-sell | We cannot guarantee that your data will not be sold.
-does-not-sell | We do not promise not to sell your personal data.
-does-not-sell | If you do not opt out, we may sell your personal data.
-does-not-sell | Unless you tell us not to, we will sell your personal information.
-does-not-sell | You may ask us not to sell your personal information.
-does-not-sell | Click "Do Not Sell My Personal Information" to stop the sale of your data.
-does-not-sell | We are not responsible for third parties who sell your personal data.
-does-not-sell | Nothing in this policy prevents us from selling your personal data.
-does-not-sell | It is not true that we never sell your data.
-does-not-sell | We do not need your consent to sell your personal data.
-does-not-sell | We do not sell your name, but we may sell your browsing data.
-does-not-sell | We do not sell the personal information of children under 16.
-does-not-sell -sells-data | You must not sell the personal data of other users.
-trains-ai | We do not, however, use your content to train AI models.
-trains-ai | We do not use your content, however private, to train AI models.
-sells-data | We don't, and never will, sell your personal data.
-sells-data | Do we sell your personal data? No.
-sells-data | If we ever sell your personal data, we will ask first.
-sells-data | We no longer sell your personal data.
-sells-data | Unlike other companies that sell your personal data, we respect you.
-sells-data | Some companies sell your personal data. We don't.
-sells-data | We prohibit our partners from selling or renting your personal data.
-sells-data | We have no plans to sell your personal information.
-sells-data | It is against our policy to sell your personal information.
trains-ai | Your data may be used to train artificial intelligence.
does-not-train-ai -trains-ai | We won't use your data to train AI models.
does-not-train-ai -trains-ai | We do not train machine learning models on customer content.
-trains-ai | We will not use your content to train our models unless you opt in.
-does-not-train-ai | If you opt out, we will not use your content to train our models.
-trains-ai | We will only use your content to train AI models if you opt in.
-trains-ai -does-not-train-ai | You may not use our content to train machine learning models.
closes-account-at-will -leave-any-time | We may delete your account at any time without telling you.
-closes-account-at-will | We will not terminate your account without notice.
-closes-account-at-will | We will never suspend your account without a reason.
-closes-account-at-will leave-any-time | You may terminate your account at any time for any reason.
-closes-account-at-will | Your account can be deleted by you at any time.
-closes-account-at-will | Users can close their account at any time.
-leave-any-time | You may not cancel your subscription at any time during the first year.
-leave-any-time cannot-delete-account | You can't delete your account.
forced-arbitration | Any dispute shall be finally settled by binding arbitration.
-forced-arbitration | Disputes will not be subject to binding arbitration.
-forced-arbitration | We do not require binding arbitration.
-forced-arbitration | Nothing in these terms requires you to resolve disputes by arbitration.
-arbitration-opt-out | You may not opt out of arbitration.
no-class-action | You waive any right to participate in a class action lawsuit.
-no-class-action | You do not waive your right to join a class action.
-no-class-action | You may participate in class actions against us.
-no-class-action | These terms contain no waiver of class actions.
-no-class-action | Class actions are not prohibited.
changes-terms-unannounced | We may modify these Terms at any time without prior notice.
-changes-terms-unannounced | We will not change these terms without notice.
-advance-notice -notice-of-changes | We will not notify you before we change these terms.
-advance-notice -notice-of-changes | We have no obligation to notify you of changes to these terms.
advance-notice | We will give you at least 45 days' notice of any changes to these Terms.
minimum-age | You must be at least 16 years old to use the Service.
minimum-age | The Service is not for children under the age of 13.
-minimum-age | You do not need to be 18 years old to use the Service.
governing-law | Disputes are subject to the exclusive jurisdiction of the courts of Ireland.
-governing-law | These terms are not governed by the laws of California.
you-own-content | You retain all ownership rights in your content.
-you-own-content | You do not retain ownership of your content.
-you-own-content | You retain no rights in the content you post.
-owns-content you-own-content | We do not claim ownership of your content.
-indemnity | You are not required to indemnify us.
-indemnity | We will indemnify you against any third-party claims.
indemnity | You agree to indemnify and hold us harmless from any claims.
-no-liability | We are liable for any damages that we cause you.
-no-liability | Nothing in these terms limits our liability for damages caused by fraud.
-no-liability | You are not liable for any losses or damages.
no-liability | We are not liable for any damages arising from your use of the Service.
-liability-cap | Our liability is not limited to the amount you paid.
liability-cap | Our total liability will not exceed $100.
-refunds no-refunds | Fees will not be refunded.
-no-refunds refunds | You are entitled to a full refund within 30 days, no questions asked.
-auto-renewal | Your subscription will not renew automatically.
-tracking-pixels | We do not use web beacons or tracking pixels.
-uses-cookies | This site uses no cookies.
-uses-cookies -targeted-ads | Cookies are not used for advertising.
-location no-location | We don't collect your precise location.
-location | Location data is never collected.
-ip-address no-ip-address | We do not log your IP address.
-targeted-ads | We will never use your personal data for targeted advertising.
-reads-messages | We cannot read your private messages.
reads-messages | We may monitor and read your private messages.
-does-not-track ignores-do-not-track | We do not respond to Do Not Track signals.
-ignores-do-not-track -does-not-track respects-do-not-track | We honor do not track signals.
-respects-do-not-track | We do not honor "Do Not Track" requests.
-data-sold-with-company | Your data will not be transferred in a merger or acquisition.
-data-rights | You have no right to access or delete your personal data.
-export-data | You cannot export your data.
-stop-marketing | You cannot unsubscribe from our marketing emails.
-breach-notice | We are not obligated to notify you of a data breach.
-government-requests | We will never disclose your data to law enforcement.
-moral-rights | You do not waive your moral rights.
-no-spam | We will never send you spam.
-no-scraping | You may use bots and crawlers to access the site.
-personal-use-only | You may use the Service for commercial purposes.
-personal-use-only | Commercial use is not prohibited.
-short-time-to-sue | You are not required to bring a claim within one year.
short-time-to-sue | Any claim must be filed within one year after it arose.
-security-measures | We do not encrypt your data.
-deletes-logs | We do not delete logs after 30 days.
deletes-logs | Server logs are kept for 14 days and then deleted.
-cookies-needed | Blocking cookies will not affect how the site works.
-as-is | The service is not provided "as is".
-keeps-data-briefly | We may keep your data for longer than is necessary.
-keeps-data-briefly | We may retain your data even when it is no longer needed.
-real-name pseudonyms | You are not required to use your real name.
shares-with-partners | We share your personal data with our advertising partners.
-shares-only-in-set-cases | We share your data with third parties, not only with your consent.
removes-content-at-will | We may remove any content at any time for any reason.
biometrics | We collect biometric identifiers such as your fingerprint.
location | We collect your precise GPS location.
targeted-ads | We use your personal data to show you targeted ads.
-use-means-consent | Continuing to use the service does not mean that you accept the changes.
-may-be-down | We guarantee that the service will be uninterrupted and error-free.
-errors-may-stay | We guarantee that all defects will be corrected.
-may-be-wrong | We warrant that the information will be accurate.
-dated | The fee was updated to $2020.
-links-not-checked | We are responsible for the content of linked third party websites.
-does-not-sell | Our partners may sell your data, although we do not.
"""
CASES = [line.replace(r"\n", "\n").split(" | ") for line in CLAUSES.strip().splitlines()] + [
    ["does-not-sell -sells-data", "We promise never to:\n\n(a) spam you;\n\n(b) sell your data."],
    ["does-not-sell -sells-data", "Things we will never do:\n\nSpam you.\n\nSell your data."],
    ["sells-data -does-not-sell", "We will not:\n- spam you\n\nWe may:\n- sell your personal data"],
    ["sells-data -does-not-sell", "We will not:\n- spam you\n\nWe may sell your personal data."],
    ["sells-data -does-not-sell", "We do not sell your data. However, we may sell your details."],
    ["-targeted-ads", "Personalized advertising\n\nWe do none of that."],
]


def findings_in(text):
    return gistline.summarize(text, kind="terms").findings


@pytest.mark.parametrize(("labels", "clause"), CASES)
def test_a_clause_is_read_the_right_way_round(labels, clause):
    found = {finding.key for finding in findings_in(clause)}
    assert found >= {label for label in labels.split() if not label.startswith("-")}
    assert found.isdisjoint(label[1:] for label in labels.split() if label.startswith("-"))


@pytest.mark.parametrize(
    ("clause", "fact"),
    [
        ("You must be at least 16 years old to use the Service.", "at least 16 years old"),
        ("Access logs are deleted after thirty (30) days.", "thirty (30) days"),
        ("Disputes are subject to the jurisdiction of the courts of Ireland.", "courts of Ireland"),
        ("Our total liability to you will not exceed €1,500.", "€1,500"),
        ("You must be 13 years old to use the Service, or 16 years old in Europe.", None),
    ],
)
def test_the_fact_is_copied_from_the_quote_unless_there_are_two(clause, fact):
    summary = gistline.summarize(clause, kind="terms")
    assert summary.findings[0].fact == fact
    assert summary.text.splitlines()[0].endswith(f"({fact})" if fact else ".")


@pytest.mark.parametrize("kinds_of_loss", range(86, 110, 3))
def test_a_cap_is_whole_wherever_its_endless_sentence_is_cut(kinds_of_loss):
    formula = "the greater of the amounts paid by you to us in the past twelve months or $30"
    losses = " ".join((["loss", "of", "data", "or", "profits", "or"] * 20)[:kinds_of_loss])
    text = f"We are not liable for {losses} goodwill and our total liability for all claims about "
    text += (
        f"the service will in no event exceed {formula} in all cases that may come before a court."
    )
    for finding in gistline.summarize(text, kind="terms").findings:
        if finding.key == "liability-cap":
            assert formula in finding.quote
            assert formula in finding.fact
            return
    pytest.fail("no cap was found")


def test_a_promise_of_notice_is_told_once():
    text = (
        "In case of material changes to these Terms we will notify you a month before they apply."
    )
    keys = [finding.key for finding in gistline.summarize(text, kind="terms").findings]
    assert {"advance-notice", "notice-of-changes"}.intersection(keys) == {"advance-notice"}


def test_terms_get_the_ten_that_matter_and_the_worst_first():
    summary = gistline.summarize(TERMS)
    ranks = [WORST_FIRST.index(finding.rating) for finding in summary.findings]
    assert (summary.kind, summary.method, summary.notice) == ("terms", "plain", None)
    assert (ranks[:10], ranks[10:]) == (sorted(ranks[:10]), sorted(ranks[10:]))
    assert summary.findings[0].key == "trains-ai"
    assert summary.text.splitlines() == [each.with_fact() for each in summary.findings[:10]]


def test_the_length_limits_the_text_and_its_quotes_but_not_the_findings():
    summary = gistline.summarize(TERMS, sentences=2)
    assert len(summary.text.splitlines()) == 2 < len(summary.findings)
    spans = sorted((finding.start, finding.end) for finding in summary.findings[:2])
    assert [(sentence.start, sentence.end) for sentence in summary.sentences] == spans
    assert len(gistline.summarize(TERMS, words=10).text.splitlines()) == 1


def test_a_list_item_is_quoted_with_its_lead_in():
    text = "We will not:\n- show you pop-ups\n- sell your personal data\n"
    [quote] = [each.quote for each in findings_in(text) if each.key == "does-not-sell"]
    assert quote == text.strip()


@pytest.mark.parametrize(
    ("clean", "saved"), [(" ", "\xa0"), (" ", "\u202f"), ("\n", "\r"), ("\n", "\u2028")]
)
def test_the_kind_of_space_or_line_end_changes_no_finding(clean, saved):
    def found(text):
        return [replace(each, quote="") for each in gistline.summarize(text).findings]

    assert found(TERMS.replace(clean, saved)) == found(TERMS) != []


def test_a_soft_hyphen_hides_no_word():
    text = "We may sell your per\xadson\xadal in\xadfor\xadma\xadtion to ad\xadver\xadtis\xaders."
    found, plain = (findings_in(each) for each in (text, text.replace("\xad", "")))
    assert [each.confidence for each in found] == [each.confidence for each in plain] != []


def test_a_clause_may_span_sentences():
    text = "You can block cookies in your browser. If you do, parts of the site may not work."
    assert [finding.quote for finding in findings_in(text)] == [text]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Welcome to our service. Please read these terms.", "does not mean that the terms are"),
        ("Wir können Ihr Konto jederzeit ohne Angabe von Gründen kündigen.", "English"),
        ("The minister said on Monday that he had faced threats and abuse. " * 20, "not read like"),
    ],
)
def test_without_findings_the_summary_is_extractive_and_says_why(text, reason):
    summary = gistline.summarize(text, kind="terms")
    assert (summary.findings, summary.method) == ([], "offset")
    assert summary.text == gistline.summarize(text, method="offset").text
    assert reason in summary.notice


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from([clause for _, clause in CASES]) | st.text(max_size=12), max_size=9)
)
def test_quotes_are_exact_and_independent_of_the_batch(parts):
    text = "\n".join(["Terms", *parts])
    findings = findings_in(text)
    assert len({finding.statement for finding in findings}) == len(findings)
    for finding in findings:
        assert text[finding.start : finding.end] == finding.quote
        assert 0.5 < finding.confidence <= 1
    assert list(gistline.summarize_many([TERMS, text], kind="terms"))[1].findings == findings


@settings(derandomize=True, deadline=None, max_examples=20)
@given(
    st.lists(
        st.builds(
            Passage,
            st.sampled_from(["", "Your data"]),
            st.sampled_from(["", "We will not:"]),
            st.sampled_from(["", *(clause for _, clause in CASES)]),
        ),
        max_size=11,
    )
)
def test_a_clause_has_the_very_same_chances_beside_any_others(passages):
    """Or a comparison, which reads the changed clauses first, would depend on what else changed."""
    supports = load_model().classifier.supports
    assert supports(passages) == {each: supports([each])[each] for each in passages}
