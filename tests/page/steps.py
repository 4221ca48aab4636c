"""What a person does on the page."""

from playwright.sync_api import expect

from support.texts import EXAMPLES

OLD_TERMS, NEW_TERMS = ((EXAMPLES / f"terms-{age}.md").read_text("utf-8") for age in ("old", "new"))
HOSTILE = "Then <img src=x onerror=window.ran=1> and <script>window.ran = 1</script> were posted."


def visit(page, address, heading):
    page.goto(address)
    expect(page.locator("#view[aria-busy=false] h1")).to_contain_text(heading)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def summarize(page, text):
    page.fill("#text-text", text)
    press(page, "Summarize")


def exported(page, name):
    with page.expect_download() as download:
        press(page, f"Export {name}")
    return download.value.path().read_text("utf-8-sig")


def send(server, **document):
    server.http.post("/v1/documents", json=document).raise_for_status()
