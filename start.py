"""Set the course up in .venv, and open it.

python3 start.py [DIR] [JupyterLab's options]    open the notebooks
python3 start.py test [pytest's options]         run the tests
"""

# This file must still parse on an old Python, in order to say that it is too old.
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "install-unfinished"


def fingerprint() -> str:
    """Changes when the requirements do, or when the folder moves: either calls for a new install."""
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()


def install(for_tests: bool) -> None:
    stamps = [VENV / name for name in ["installed-course", "installed-tests"][: 1 + for_tests]]
    if PYTHON.exists() and stamps[-1].exists() and stamps[-1].read_bytes() == fingerprint().encode():
        return
    print("Installing into .venv. This needs the network, and takes a few minutes, once.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    # After an interruption a package may be half there, so pip must not trust what it finds.
    distrust = ["--ignore-installed"] if UNFINISHED.exists() else []
    UNFINISHED.touch()
    has_pip = subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0
    if not has_pip and subprocess.call([PYTHON, "-m", "ensurepip"]):
        sys.exit("This Python cannot install pip. On Debian or Ubuntu: sudo apt install python3-venv")
    target = ".[test]" if for_tests else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", *distrust, "--editable", target], cwd=ROOT):
        sys.exit("The install failed, as pip explains above. Check the network, and run this command again.")
    for stamp in stamps:
        stamp.write_bytes(fingerprint().encode())
    UNFINISHED.unlink()


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        found = ".".join(map(str, sys.version_info[:3]))
        sys.exit(f"The course needs Python 3.11 or newer, and this is {found}. See python.org/downloads.")
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return
    for_tests = arguments[:1] == ["test"]
    try:
        install(for_tests)
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run the same command again to finish installing.")
    if for_tests:
        os.chdir(ROOT)
        # A file's tests share costly fixtures, and the slowest files come first by name.
        module = ["pytest", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder", *arguments[1:]]
    else:
        module = ["agnostic_helpers", "lab", *arguments]
    command = [str(PYTHON), "-m", *module]
    if os.name == "nt":  # where exec would hand the prompt back at once
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
