"""Long work that is not a command, such as generating or exporting, on a thread of its own."""

import logging
import secrets
import threading
from collections.abc import Callable
from typing import Any

from ..errors import Cancelled, CenoteError, NotFound
from ..progress import Progress

MAX_RUNNING = 8
_FINISHED_KEPT = 64

log = logging.getLogger(__name__)


class Job:
    def __init__(self, work: Callable[[Progress], Any]) -> None:
        self.id = secrets.token_hex(8)
        self.status: dict[str, Any] = {"state": "running", "label": "Starting", "share": 0.0}
        self._cancelled = False
        self.thread = threading.Thread(target=self._run, args=(work,), daemon=True)

    def cancel(self) -> None:
        self._cancelled = True

    def _report(self, label: str, share: float) -> None:
        if self._cancelled:
            raise Cancelled
        self.status = {"state": "running", "label": label, "share": share}

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.status = {"state": "done", "result": work(self._report)}
        except Cancelled:
            self.status = {"state": "cancelled"}
        except (CenoteError, OSError) as error:
            self.status = {"state": "failed", "error": str(error)}
        except Exception as error:
            log.exception("a job failed")
            self.status = {"state": "failed", "error": f"it failed through a fault in Cenote: {error!r}"}


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, work: Callable[[Progress], Any]) -> Job:
        """What `work` returns must be fit for JSON."""
        with self._lock:
            finished = [job.id for job in self._jobs.values() if not job.thread.is_alive()]
            if len(self._jobs) - len(finished) >= MAX_RUNNING:
                raise CenoteError(f"{MAX_RUNNING} jobs are running already; wait for one to end")
            for old in finished[:-_FINISHED_KEPT]:
                del self._jobs[old]
            job = Job(work)
            self._jobs[job.id] = job
            job.thread.start()
        return job

    def __getitem__(self, job_id: str) -> Job:
        if job_id not in self._jobs:
            raise NotFound("there is no such job; the server may have restarted")
        return self._jobs[job_id]

    def close(self) -> None:
        jobs = list(self._jobs.values())
        for job in jobs:
            job.cancel()
        for job in jobs:
            job.thread.join()
