"""Import paths that a release offered and that have since moved. They go on working through this table."""

import importlib
import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

_RELEASED_LESSONS = (
    "start model bounds coin reduction parity boosting l1 approximation srm queries cube rademacher"
)
_KIT = "canvas controls explorer jobs panel picture questions style text touch yours"
_COMMAND = "cli copying errors kernels lab materials refresh saving"

# Old module: the modules that now hold its names. A leading dot stands for this package.
MOVED: dict[str, list[str]] = {
    ".views": [],
    ".course": [],
    ".course.practice": [],
    **{f".views.{name}": [f".kit.{name}"] for name in _KIT.split()},
    **{f".course.{name}": [f".command.{name}"] for name in _COMMAND.split()},
    **{
        old.format(lesson): [f".lessons.{lesson}.{new}"]
        for lesson in _RELEASED_LESSONS.split()
        for old, new in {
            ".views.{}": "figures",
            ".views.{}_explorers": "explorers",
            ".views.{}_game": "explorers",
            ".course.practice.{}": "practice",
        }.items()
    },
    ".views.start": [".lessons.start.figures", ".lessons.start.explorers"],
    ".views.model_adversary": [".lessons.model.explorers"],
    ".views.bounds_vc": [".lessons.bounds.game", ".lessons.bounds.figures"],
    ".views.coin_cutoff": [".lessons.coin.explorers"],
    ".views.replaying": [".kit.explorer", ".kit.questions"],
    ".views.catalogue": [".lessons.catalogue"],
    ".course.practice.checking": [".kit.exercise"],
    ".course.practice.verdict": [".kit.verdict"],
    ".course.hand_in": [".kit.hand_in"],
    ".course.present": ["agnostic_teach.slides.present", "agnostic_teach.slides.deck"],
    ".theory.graph_text": [".readers.graph_text"],
    ".theory.dnf_text": [".readers.dnf_text"],
}
# Modules that have not moved, but whose lessons no longer use every name that a release offered in them.
_HAD_MORE_NAMES = {
    f".lessons.{lesson}{part}"
    for lesson in _RELEASED_LESSONS.split()
    for part in ("", ".figures", ".explorers", ".practice")
}


def _names_of(homes: list[str]) -> Callable[[str], Any]:
    """A module's `__getattr__` that looks for a name in each of these modules in turn."""

    def find(name: str) -> Any:
        for home in [] if name.startswith("_") else homes:
            if hasattr(module := importlib.import_module(home, __package__), name):
                return getattr(module, name)
        raise AttributeError(f"There is nothing called {name!r} here.")

    return find


class _WithRetiredNames(SourceFileLoader):
    """Loads a lesson's module as usual, and sends a request for a name that it lacks to `retired`."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = _names_of([".lessons.retired"])


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, *_: Any) -> ModuleSpec | None:
        within = name.removeprefix(str(__package__))
        if within in _HAD_MORE_NAMES and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _WithRetiredNames(name, str(spec.origin))
            return spec
        homes = MOVED.get(within)
        return None if homes is None else ModuleSpec(name, self, is_package=not homes, loader_state=homes)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        homes = module.__spec__.loader_state
        for home in reversed(homes):
            names = vars(importlib.import_module(home, __package__))
            vars(module).update({name: names[name] for name in names if not name.startswith("__")})
        vars(module)["__getattr__"] = _names_of(homes)


sys.meta_path.insert(0, _OldPaths())
