"""nbgrader's way of running a notebook, with limits, and a fresh start when a cell kills the kernel."""

import contextlib
import os
import subprocess
import threading
import time
from typing import Any

import psutil
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute
from traitlets import Integer
from traitlets.config import Config

from ..kernels import use_this_python
from .cells import role
from .limits import KEPT_OUTPUT_BYTES, MAX_OUTPUT_BYTES, MAX_STOPPED_CELLS, MEGABYTE, Limits
from .scoping import with_hidden_tests_apart

# The name of an error in a cell's output, and what a student's status then says.
CAUSES = {
    "CellTimeoutError": "timed out",
    "MemoryError": "out of memory",
    "OutputLimitError": "too much output",
    "KernelCrashError": "kernel crashed",
    "StdinNotImplementedError": "asked for input",
}
_EXPLANATIONS = {
    "CellTimeoutError": "This cell ran past the time limit.",
    "MemoryError": "This cell ran past the memory limit.",
    "OutputLimitError": "This cell printed without end, and was stopped.",
    "KernelCrashError": "The kernel died in this cell.",
    "NotRunError": f"This cell was not run, since {MAX_STOPPED_CELLS} others had to be stopped.",
}
TRUNCATED = "\n[The rest of this cell's output was dropped.]\n"
_GRACE_SECONDS = 10  # for an interrupted cell to finish, before its kernel is killed
_MESSAGE_BYTES = 1000  # the least that a message counts for, so that a flood of tiny ones is a flood too


def _error(name: str) -> dict[str, Any]:
    return {"ename": name, "evalue": _EXPLANATIONS[name], "traceback": [f"{name}: {_EXPLANATIONS[name]}"]}


def execution_config(limits: Limits) -> Config:
    return Config({"GuardedExecute": {"timeout": limits.seconds, "megabytes": limits.megabytes}})


class GuardedExecute(Execute):
    timeout: int
    megabytes = Integer(Limits().megabytes).tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> tuple[NotebookNode, Any]:
        use_this_python()
        self.startup_timeout = 300
        self.iopub_timeout = _GRACE_SECONDS
        self.shutdown_kernel = "immediate"
        self.record_timing = False
        self.error_on_timeout = _error("CellTimeoutError")
        # exit() would end the kernel only after its own cell, and the next cell would get the blame.
        self.extra_arguments = ["--IPKernelApp.exec_lines=get_ipython().ask_exit = lambda: None"]
        self._stopped: dict[int, str] = {}
        self._running: int | None = None
        while True:
            self._killed_for: str | None = None
            try:
                return super().preprocess(nb, resources)
            except (DeadKernelError, CellTimeoutError) as error:
                if self._running is None:
                    raise
                cause = "KernelCrashError" if isinstance(error, DeadKernelError) else "CellTimeoutError"
                self._stopped[self._running] = self._killed_for or cause
                self._running = None

    def start_new_kernel(self, **options: Any) -> None:
        threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
        options["env"] = {**threads, **options.get("env", os.environ)}
        # What a kernel writes to its own streams would otherwise land on the instructor's terminal.
        super().start_new_kernel(**options, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def wait_for_reply(self, msg_id: str, cell: NotebookNode | None = None) -> Any:
        # The limit is for cells. A slow start on a busy machine is nobody's fault.
        limit, self.timeout = self.timeout, self.startup_timeout
        try:
            return super().wait_for_reply(msg_id, cell)
        finally:
            self.timeout = limit

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[NotebookNode, Any]:
        if cell.cell_type != "code":
            return cell, resources
        if index in self._stopped or len(self._stopped) >= MAX_STOPPED_CELLS:
            cell.outputs = [new_output("error", **_error(self._stopped.get(index, "NotRunError")))]
            return cell, resources
        self._running, self._printed = index, 0
        finished = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(self.km.provisioner.pid, finished), daemon=True)
        watcher.start()
        source = cell.source
        try:
            if role(cell) == "test":
                cell.source = with_hidden_tests_apart(source)
            super().preprocess_cell(cell, resources, index)
        finally:
            cell.source = source
            finished.set()
            watcher.join()
        if self._killed_for:
            raise DeadKernelError(self._killed_for)
        if any(output.get("ename") == "CellTimeoutError" for output in cell.outputs):
            self._stopped[index] = "CellTimeoutError"
        return cell, resources

    def _watch(self, pid: int, finished: threading.Event) -> None:
        deadline = time.monotonic() + self.timeout + _GRACE_SECONDS
        while not finished.wait(0.05):
            with contextlib.suppress(psutil.Error):
                kernel = psutil.Process(pid)
                family = [kernel, *kernel.children(recursive=True)]
                if sum(member.memory_info().rss for member in family) > self.megabytes * MEGABYTE:
                    self._killed_for = "MemoryError"
                elif self._printed > MAX_OUTPUT_BYTES:
                    self._killed_for = "OutputLimitError"
                elif time.monotonic() > deadline:
                    self._killed_for = "CellTimeoutError"
                else:
                    continue
                for member in family:
                    member.kill()
                return

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        kind, content = msg["msg_type"], msg["content"]
        before = self._printed
        self._printed += max(len(str(content)), _MESSAGE_BYTES) + sum(map(len, msg.get("buffers", [])))
        if kind == "stream":
            # nbgrader gives nothing for a test cell that writes to stderr, but a warning is no wrong answer.
            content["name"] = "stdout"
        if before <= KEPT_OUTPUT_BYTES < self._printed:
            cell.outputs.append(new_output("stream", name="stdout", text=TRUNCATED))
        # The marks depend on errors, so those are always kept.
        if self._printed > KEPT_OUTPUT_BYTES and kind == "error":
            content.update(evalue=content["evalue"][:_MESSAGE_BYTES], traceback=[content["ename"]])
        elif self._printed > KEPT_OUTPUT_BYTES and kind != "status":
            return None
        return super().process_message(msg, cell, cell_index)
