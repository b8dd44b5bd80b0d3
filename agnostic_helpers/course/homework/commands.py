"""The sub-commands of `agnostic homework`. Each imports its own machinery, so that --help is instant."""

import argparse
from collections.abc import Callable
from pathlib import Path

from ..errors import require_extra
from .limits import Limits


def _list(_: argparse.Namespace) -> None:
    from .catalogue import describe, masters

    for path in masters():
        print(describe(path))


def _new(arguments: argparse.Namespace) -> None:
    from .masters import write_combined

    write_combined(arguments.file, arguments.sheets)


def _set(arguments: argparse.Namespace) -> None:
    require_extra("teach", "nbgrader")
    from .setting import set_sheet

    set_sheet(arguments.sheet, arguments.into, arguments.seed, Limits(arguments.timeout, arguments.memory))


def _grade(arguments: argparse.Namespace) -> None:
    require_extra("teach", "nbgrader")
    from .grading import grade

    limits = Limits(arguments.timeout, arguments.memory)
    grade(arguments.folder, arguments.submissions, arguments.roster, limits)


def _whole_number(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"must be a whole number, at least {least}, not {text!r}")
        return int(text)

    return parse


def _add_limits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=_whole_number(1),
        default=Limits().seconds,
        help="the time allowed for each cell (default %(default)s)",
    )
    parser.add_argument(
        "--memory",
        metavar="MB",
        type=_whole_number(200),
        default=Limits().megabytes,
        help="the memory allowed for each notebook (default %(default)s)",
    )


def add_commands(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], None], summary: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        added.set_defaults(run=run)
        return added

    command("list", _list, "show the course's sheets")

    new = command("new", _new, "combine sheets into a private master, for you to edit")
    new.add_argument("file", metavar="FILE", type=Path, help="the notebook to write")
    new.add_argument("--from", dest="sheets", metavar="SHEET", nargs="+", required=True, help="such as 03 05")

    setting = command("set", _set, "write a handout and its solutions")
    setting.add_argument("sheet", metavar="SHEET", help="a number such as 03, or the path of your own master")
    setting.add_argument("--into", metavar="DIR", type=Path, required=True, help="a folder for this homework")
    setting.add_argument(
        "--seed", metavar="N", type=_whole_number(0), help="changes the instances and the numerical answers"
    )
    _add_limits(setting)

    grading = command("grade", _grade, "mark submissions, and write marks.csv and the feedback pages")
    grading.epilog = "This runs students' code with your rights: see docs/teaching.md for how to isolate it."
    grading.add_argument("folder", metavar="DIR", type=Path, help="the folder that `set` wrote")
    grading.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        type=Path,
        nargs="?",
        help="a folder or a zip; leave it out to take in written marks only",
    )
    grading.add_argument("--roster", metavar="CSV", type=Path, help="the class list, to show who is missing")
    _add_limits(grading)
