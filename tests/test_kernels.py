"""Kernels follow their sources, can be stepped through, and stay within their arrays."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gistline
from gistline.scoring.readability import count
from gistline.text.texts import Texts
from support.processes import run
from support.texts import ARTICLE, REFERENCE, TERMS

RULE = """
from gistline.compiled import step

@step
def place():
    return {}
"""
KERNEL = """
from gistline.compiled import kernel
from gistline.rule import place

@kernel
def pick(numbers):
    return numbers[place()]
"""
PROGRAM = """
import numba, numpy
from gistline.picker import pick

@numba.njit(cache=True)
def own():
    return 0

print(pick(numpy.arange(10, 20)[:3]) + own())
"""


class Copy:
    """The package's sources, and a small kernel whose step is in another file."""

    def __init__(self, root):
        self.root, self.package = root, root / "site" / "gistline"
        unwanted = shutil.ignore_patterns("__pycache__", "*.safetensors")
        shutil.copytree(Path(gistline.__file__).parent, self.package, ignore=unwanted)
        (self.package / "__init__.py").write_text("")
        (self.package / "picker.py").write_text(KERNEL)
        (root / "program.py").write_text(PROGRAM)

    def upgrade(self, place):
        (self.package / "rule.py").write_text(RULE.format(place))

    def run(self, **env):
        env |= {"PYTHONPATH": str(self.package.parent), "HOME": str(self.root / "home")}
        command = [sys.executable, "-B", "program.py"]
        return subprocess.run(command, cwd=self.root, env=env, capture_output=True, text=True)

    def kept(self, module):
        return [path.relative_to(self.root) for path in self.root.rglob(f"{module}.*.nbi")]


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


@pytest.mark.parametrize(
    ("folder", "users_folder"),
    [("site", "__pycache__"), ("home", "__pycache__"), ("chosen", "chosen")],
)
@pytest.mark.slow
def test_an_upgrade_replaces_the_machine_code_wherever_it_is_kept(copy, folder, users_folder):
    env = {"NUMBA_CACHE_DIR": str(copy.root / folder)} if folder == "chosen" else {}
    if folder == "home":
        (copy.package / "__pycache__").touch()  # Not even root can write in a file.
    copy.upgrade(place=1)
    assert copy.run(**env).stdout == "11\n"
    copy.upgrade(place=2)
    assert copy.run(**env).stdout == "12\n"
    assert [path.parts[0] for path in copy.kept("picker")] == [folder]
    assert [path.parts[0] for path in copy.kept("program")] == [users_folder]


@pytest.mark.slow
def test_bounds_checks_have_their_own_machine_code(copy):
    copy.upgrade(place=5)
    assert "Compiling" in copy.run().stderr
    assert "IndexError" in copy.run(NUMBA_BOUNDSCHECK="1").stderr
    again = copy.run()
    assert (again.stdout, again.stderr) == ("15\n", "")


@pytest.mark.parametrize("method", [None, "textrank"])
@pytest.mark.slow
def test_kernels_give_the_same_results_as_plain_python(method):
    texts = [ARTICLE, TERMS, "A heading\n\nThe ferry was late, and the\ncouncil met. 東京 is far."]
    lines = "\n".join(json.dumps({"text": text, "reference": REFERENCE}) for text in texts)
    options = ["--evaluate", "--json", *(["--method", method] if method else [])]
    compiled, plain = (
        run("summarize", "-", *options, stdin=lines.encode(), env={"NUMBA_DISABLE_JIT": flag})
        for flag in "01"
    )
    assert (plain.returncode, plain.stderr) == (0, "")
    assert results(plain, float) == results(compiled, lambda x: pytest.approx(float(x), abs=1e-3))
    assert len(results(plain, float)) >= len(texts)


def results(done, parse_float):
    return [json.loads(line, parse_float=parse_float) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("earlier", [[], ["It is over."]], ids=["alone", "in a batch"])
def test_sentences_without_words_read_nothing_outside_their_text(earlier):
    spans = [[(0, len(text))] for text in earlier]
    counts = count(Texts([*earlier, "?"], [*spans, [(0, 0), (0, 1)]]))[-1]
    assert (counts.sentences, counts.words) == (1, 0)
