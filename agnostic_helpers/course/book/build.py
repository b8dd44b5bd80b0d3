"""Gather the book's sources in a temporary folder, run Sphinx on them, and copy the site out."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from .. import materials
from ..errors import CourseError, require_extra

_HERE = Path(__file__).parent
_MARK = ".agnostic-book"
_MATHJAX_SCRIPT = "tex-mml-chtml.js"
_DOCUMENTS = ("lecture-map", "errata")
_SETTINGS: dict[str, Any] = {
    "project": "Agnostic Learning",
    "author": "the Agnostic Learning developers",
    "language": "en",
    "extensions": ["myst_nb"],
    "nb_execution_mode": "off",
    "myst_enable_extensions": ["dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 4,
    "html_title": "Agnostic Learning",
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {
        "use_download_button": False,  # it would offer the book's altered copy of the notebook
        "use_fullscreen_button": False,
        "pygments_light_style": "github-light-high-contrast",
        "pygments_dark_style": "github-dark-high-contrast",
    },
    "html_static_path": ["_static"],
    "html_css_files": ["book.css"],
    "html_js_files": [("book.js", {"defer": "defer"})],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
}


def _mathjax_folder(given: Path) -> Path:
    for folder in (given, given / "es5"):
        if (folder / _MATHJAX_SCRIPT).is_file():
            return folder
    raise CourseError(
        f"{given} is not a copy of MathJax 3: it has no {_MATHJAX_SCRIPT}. "
        "Run `npm install mathjax@3`, and pass --mathjax node_modules/mathjax."
    )


def _write_sources(sources: Path, mathjax: Path | None) -> None:
    from .pages import book_links, write_notebook_page

    shutil.copytree(_HERE / "static", sources / "_static")
    settings = dict(_SETTINGS)
    if mathjax:
        shutil.copytree(mathjax, sources / "_static" / "mathjax")
        settings["mathjax_path"] = f"mathjax/{_MATHJAX_SCRIPT}"
    (sources / "conf.py").write_text("".join(f"{k} = {v!r}\n" for k, v in settings.items()), "utf-8")
    for path in materials.notebooks():
        print(f"Drawing the frames of {path.stem}", flush=True)
        write_notebook_page(path, sources)
    for name in _DOCUMENTS:
        text = (materials.folder("docs") / f"{name}.md").read_text("utf-8")
        (sources / f"{name}.md").write_text(book_links(text), "utf-8")
    contents = "\n".join([*(path.stem for path in materials.notebooks()), *_DOCUMENTS])
    front = (_HERE / "front.md").read_text("utf-8")
    (sources / "index.md").write_text(f"{front}\n```{{toctree}}\n:maxdepth: 1\n\n{contents}\n```\n", "utf-8")


def build_book(destination: Path, mathjax: Path | None = None) -> None:
    require_extra("book", "myst_nb", "sphinx_book_theme")
    from sphinx.cmd.build import build_main

    mathjax = _mathjax_folder(mathjax) if mathjax else None
    in_use = destination.is_file() or any(not path.name.startswith(".") for path in destination.glob("*"))
    if in_use and not (destination / _MARK).exists():
        raise CourseError(f"{destination} holds something other than a book. Name a new or empty folder.")
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="agnostic-book-") as folder:
        sources, site, cache = (Path(folder) / name for name in ("sources", "site", "cache"))
        _write_sources(sources, mathjax)
        print("Building the pages", flush=True)
        if build_main(["-q", "-W", "--keep-going", "-d", str(cache), str(sources), str(site)]):
            raise CourseError(f"Sphinx reported the problems above, so {destination} is unchanged.")
        # GitHub Pages would otherwise hide the folders whose names begin with an underscore.
        for name in (_MARK, ".nojekyll"):
            (destination / name).touch()
        shutil.copytree(site, destination, dirs_exist_ok=True)
    print(f"The book is in {destination}. Open {destination / 'index.html'}, or serve the folder.")
