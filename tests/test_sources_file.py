import httpx
import pytest

from gistline import SettingError
from gistline.messages import Document, Rereading
from gistline_services.secrecy import hider
from gistline_services.watcher.masking import masked
from gistline_services.watcher.sources import read_sources

HOOK = '[[notify]]\nwebhook = "http://127.0.0.1/HUSH"\n'


@pytest.fixture
def parse(tmp_path, monkeypatch):
    variables = {"SITE": "https://site.test", "WHOLE": "https://site.test/a/b1", "KEY": " k\n"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    def parse(content):
        (tmp_path / "sources.toml").write_text(content)
        return read_sources(tmp_path / "sources.toml")

    return parse


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("${SITE}/terms?key=privacy&author=me", "/terms?key=privacy&author=me"),
        ("${WHOLE}", "/$WHOLE"),
        ("https://me:${KEY}@site.test/${KEY}?t=${KEY}", "/$KEY?t=$KEY"),
        ("https://site.test/a?apiKey=x&id=1&X-Amz-Signature=y&key=A1", "/a?id=1"),
    ],
)
def test_an_address_is_shown_without_its_secrets(parse, written, shown):
    [source] = parse(f'[[terms]]\nurl = "{written}"').terms
    assert (source.address, "$" in source.url) == (f"https://site.test{shown}", False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[[notify]]\nwebhook = "${NOT_SET_HERE}"', "NOT_SET_HERE is not set"),
        (f'{HOOK}secret = "${{KEY"', "as ${NAME}"),
        (f'{HOOK}secret = "whsec_HUSH!"', "must be Base64"),
        (f'{HOOK}on = ["majr"]', "choose from major"),
        (f'{HOOK}apprise = "json://127.0.0.1/HUSH"', "one of"),
        (HOOK * 2, "listed twice"),
        ('[[notify]]\nwebhook = "http://me:HUSH/@127.0.0.1"', "not an http"),
        ('[[notify]]\napprise = "nothing://HUSH"', "Apprise can't use"),
        ('[[notify]]\napprise = "mailto://127.0.0.1/a@site.test/HUSH"', "Apprise can't use"),
        ('[[terms]]\nurl = "${SITE}"\nremove = ["div >"]', "not a CSS selector"),
        ("".join(f'[[terms]]\nurl = "${{SITE}}?token=HUSH{n}"\n' for n in "12"), "#fragment"),
    ],
)
def test_a_mistake_is_named_and_no_secret_is(parse, content, cause):
    with pytest.raises(SettingError) as raised:
        parse(content)
    said = str(raised.value)
    assert (cause in said, "HUSH" in said) == (True, False)


def test_each_recipient_is_a_receiver_and_keeps_the_rest_of_the_url(parse):
    mail = "mailtos://me:HUSH%21@127.0.0.1:2525?from=me@site.test&to=a@site.test,"
    tables = [
        f'[[notify]]\napprise = "{url}"\n'
        for url in (f"{mail}b@site.test", f"{mail}c@site.test", "json://127.0.0.1/a json://[::1]/b")
    ]
    receivers = parse("".join(tables)).receivers
    assert [each.label for each in receivers] == [
        f"notify {table}, recipient {place}" for table in "123" for place in "12"
    ]
    services = [each.channel.opened()[0] for each in receivers[:4]]
    assert [each.targets[0][1][0] for each in services] == list("abac")
    assert {(len(each), each.secure, each.port, each.from_addr[1]) for each in services} == {
        (1, True, 2525, "me@site.test")
    }
    original = parse(tables[0]).notify[0].channel.opened()[0]
    assert {each.password for each in services} == {original.password}


def test_a_password_from_a_variable_may_hold_any_sign(parse, monkeypatch):
    password = "1/2#3?4@5:6 $7&8%é"
    monkeypatch.setenv("PASSWORD", password)
    login = "me:${PASSWORD}@127.0.0.1"
    sources = parse(
        f'[[terms]]\nurl = "http://{login}/terms"\n[[notify]]\nwebhook = "http://{login}/"\n'
        f'[[notify]]\napprise = "mailto://{login}?from=me@site.test&to=a@site.test,b@site.test"'
    )
    [terms], (hook, *mails) = sources.terms, (each.channel for each in sources.receivers)
    assert terms.address == "http://127.0.0.1/terms"
    assert [httpx.URL(each.url).password for each in (terms, hook)] == [password] * 2
    assert [each.opened()[0].password for each in mails] == [password] * 2


@pytest.mark.parametrize(("clean", "saved"), [(" ", "\xa0"), ("\n", "\r")])
def test_a_file_with_other_spaces_or_line_ends_is_the_same(parse, clean, saved):
    assert parse(HOOK.replace(clean, saved)).receivers == parse(HOOK).receivers


def test_masking_keeps_a_rereadings_spans_and_the_words_of_other_sources(parse):
    sources = parse(
        '[[terms]]\nurl = "https://site.test/a?token=HUSH-0001"\n'
        '[[terms]]\nurl = "https://me:password@site.test/b"'
    )
    text = "Your password is HUSH-0001. An aside."
    given = Document(text, rereading=Rereading(text, [(text.index("An"), len(text))], text))
    shown = masked(given, sources.hide, hider(sources.terms[0].masks))
    [(start, end)] = shown.rereading.doubtful
    assert shown.text == shown.rereading.previous_text == "Your password is ***. An aside."
    assert shown.rereading.text[start:end] == "An aside."
