import json
import shutil
import subprocess
import sys
import zipfile

import pytest

import gistline
from support.texts import ARTICLE, ROOT

pytestmark = pytest.mark.slow

SELF_CONTAINED = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(f"used {event}"))
sys.modules["torch"] = None
import gistline
from gistline_services.cli import main
assert gistline.__file__.startswith(sys.argv.pop()), gistline.__file__
main()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, installed where no cache can be written, even by root."""
    folder = tmp_path_factory.mktemp("install")
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(site := folder / "site")
    for package in site.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    return site


def summarize(site, cache_home, *options, text=ARTICLE):
    return subprocess.run(
        [sys.executable, "-c", SELF_CONTAINED, "summarize", "-", *options, str(site)],
        input=text,
        capture_output=True,
        encoding="utf-8",
        cwd=site.parent,
        env={"PYTHONPATH": str(site), "HOME": str(cache_home), "LANG": "C.UTF-8"},
    )


def test_the_wheel_holds_all_that_it_needs_and_compiles_once(site, tmp_path):
    assert (site / "gistline/schemas/summary.json").exists()
    assert (site / "gistline_services/gateway/page/index.html").exists()
    first, second = summarize(site, tmp_path), summarize(site, tmp_path)
    assert gistline.summarize(ARTICLE).sentences[0].text in first.stdout, first.stderr
    assert first.stderr.count("Compiling") == 1
    assert (second.stdout, second.stderr) == (first.stdout, "")


def test_it_starts_where_nothing_at_all_can_be_written(site):
    done = summarize(site, site / "gistline" / "__pycache__", "--method", "lead")
    assert gistline.summarize(ARTICLE, method="lead").sentences[0].text in done.stdout, done.stderr
    assert "NUMBA_CACHE_DIR" in done.stderr


def test_sentences_split_the_new_way_after_an_upgrade(site, tmp_path):
    """Pip leaves the cache, and the file that changes here is not that of the kernel."""
    site = shutil.copytree(site, tmp_path / "site")
    options = ("--method", "lead", "--sentences", "1", "--json")
    text = " ".join(f"word{number}" for number in range(100))
    assert json.loads(summarize(site, tmp_path, *options, text=text).stdout)["text"] == text
    source = site / "gistline/text/sentences.py"
    source.write_text(source.read_text().replace("SENTENCE = 120", "SENTENCE = 50"))
    piece = json.loads(summarize(site, tmp_path, *options, text=text).stdout)["text"]
    assert text.startswith(f"{piece} word")
