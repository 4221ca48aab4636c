"""What the command shows a person."""

import gistline
from gistline_services.devbroker.broker import free_port
from support.processes import run
from support.texts import EXAMPLES


def test_a_report_is_worded_as_the_librarys_is():
    paths = [EXAMPLES / f"terms-{age}.md" for age in ("old", "new")]
    report = gistline.compare(*(gistline.read(path)[0] for path in paths))
    shown = run("changes", *paths).stdout
    assert all(line.strip(".").lstrip("123456789. ") in shown for line in report.text.split("\n"))
    coloured = run("changes", *paths, env={"FORCE_COLOR": "1", "TERM": "xterm"}).stdout
    assert "do not\x1b[0m" in coloured
    assert "[-" not in coloured


def test_findings_come_with_their_quotes_and_measures():
    shown = run("summarize", EXAMPLES / "terms-new.md", "--sentences", 1, "--evaluate").stdout
    assert "“We may use your content to train AI models.”" in shown
    assert "reading age" in shown
    assert "more: raise --sentences" in shown


def test_a_long_quote_keeps_the_words_that_make_its_statement():
    text = (
        "When you send us text, images, audio, files or feedback through the Service, whether on "
        "the website, in the mobile application or by way of a connected product, and whether you "
        "do so under a free plan, a trial or a paid subscription, and also where somebody else "
        "sends such material on your behalf, with your knowledge, from a workspace that you own or "
        "administer, then, to the extent permitted by the law of the place where you live, we may "
        "use your content to train AI models."
    )
    shown = run("summarize", "-", "--kind", "terms", stdin=text.encode()).stdout
    assert all(each in shown for each in ("“When you send", " … ", "to train AI models.”"))


def test_a_table_of_nothing_asks_for_files():
    done = run("table")
    assert (done.returncode, "give files of terms" in done.stderr) == (2, True)


def test_an_absent_broker_is_named_in_plain_words():
    address = f"127.0.0.1:{free_port()}"
    done = run("topics", "--kafka", address)
    assert (done.returncode, done.stderr) == (1, f"error: can't reach Kafka at {address}\n")
