"""The course as a wheel carries it: outside the checkout, in an awkward path, under a non-UTF-8 locale."""

import os
import subprocess
import sys
import zipfile

import pytest
from course_files import NOTEBOOKS, ROOT
from hatchling.builders.wheel import WheelBuilder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    (path,) = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]
    )
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_wheel_carries_the_book_sources_and_the_saving_hook(wheel):
    for ending in (
        "docs/errata.md",
        "docs/lecture-map.md",
        "book.js",
        "present.css",
        ".d/agnostic_helpers.json",
    ):
        assert any(name.endswith(ending) for name in wheel.namelist()), ending


def test_commands_work_from_the_wheel_alone(wheel, tmp_path):
    installed, home = tmp_path / "installé ici", tmp_path / "mes cours é"
    wheel.extractall(installed)
    home.mkdir()
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def run(*arguments):
        environment = os.environ | ascii_only | {"PYTHONPATH": str(installed)}
        return subprocess.check_output([sys.executable, *arguments], cwd=home, env=environment).decode()

    assert "False" in run("-c", "from agnostic_helpers.course.materials import *; print(in_checkout())")
    run("-m", "agnostic_helpers", "copy", "cahiers é")
    assert sorted(path.stem for path in (home / "cahiers é").iterdir()) == NOTEBOOKS
    assert "09" in run("-m", "agnostic_helpers", "homework", "list")
    alone = (home / "cahiers é" / "00_start_here.ipynb").rename(home / "seul é.ipynb")
    run("-m", "agnostic_helpers", "refresh", alone.name)
    assert b"image/png" in alone.read_bytes()
