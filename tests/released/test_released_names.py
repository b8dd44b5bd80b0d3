"""What each release offered is still there. The folders here record it, and are never regenerated."""

import importlib
import inspect
import json
from operator import attrgetter
from pathlib import Path

import pytest

from agnostic_helpers.lessons.catalogue import find_explorer


def recorded(*files):
    return {
        f"{path.parent.name}-{path.stem}-{key}": (key, value)
        for file in files
        for path in sorted(Path(__file__).parent.glob(f"*/{file}.json"))
        for key, value in json.loads(path.read_text("utf-8")).items()
    }


NAMES, EXPLORERS = recorded("names", "methods_and_tooling"), recorded("explorers")


@pytest.mark.parametrize("record", NAMES)
def test_functions_keep_their_paths_and_arguments(record):
    module, names = NAMES[record]
    for name, arguments in names.items():
        found = attrgetter(name)(importlib.import_module(module))
        if arguments is not None:
            now = list(inspect.signature(found).parameters.values())
            assert [each.name for each in now if each.name in arguments.split()] == arguments.split(), name
            positional = [each.name for each in now if each.kind is each.POSITIONAL_OR_KEYWORD]
            assert all(a == b for a, b in zip(positional, arguments.split(), strict=False)), name
            added = [each for each in now if each.name not in arguments.split()]
            assert all(each.default is not each.empty or str(each)[0] == "*" for each in added), name


@pytest.mark.parametrize("record", EXPLORERS)
def test_a_saved_name_finds_its_explorer_with_its_controls(record):
    saved_name, saved = EXPLORERS[record]
    explorer = find_explorer(saved_name)()
    assert explorer.name.rpartition(".")[2] == saved["maker"].rpartition(".")[2]
    assert set(saved["controls"]) <= set(explorer.values)


def test_a_path_or_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        importlib.import_module("agnostic_helpers.views.nothing")
    with pytest.raises(ImportError):
        from agnostic_helpers.views.coin import nothing  # noqa: F401
    with pytest.raises(ImportError):
        from agnostic_helpers.lessons.coin.figures import nowhere  # noqa: F401
