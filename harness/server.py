"""The real server, as a process on loopback."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

from harness.ports import free_port


class Server:
    """`restart` keeps the port. `tempo` multiplies countdowns and the bots' delays.

    Its deals are seeded: they follow from the host's secret, so one secret gets the same cards.
    """

    process: subprocess.Popen[str]

    def __init__(
        self,
        data_dir: str | Path,
        tempo: float = 0.2,
        args: Iterable[object] = (),
        env: Mapping[str, str] | None = None,
        port: int = 0,
    ) -> None:
        self.data_dir = Path(data_dir)
        self.port = port or free_port()
        self.url = ""
        self._args = list(map(str, args))
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("SPITSPLIT_")}
        own = {"_SPITSPLIT_TEMPO": str(tempo), "_SPITSPLIT_SEED": "tests"}
        self._env = {**inherited, **own, **(env or {})}
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self._errors.close()

    @property
    def log(self) -> str:
        """All that it has written to standard error."""
        # The server shares the file's position, so a seek would make it overwrite its own lines.
        file = self._errors.fileno()
        return os.pread(file, os.fstat(file).st_size, 0).decode(errors="replace")

    def start(self) -> Self:
        command = [sys.executable, "-m", "spitsplit", "serve", "--no-browser"]
        command += ["--port", str(self.port), *self._args]
        self.process = subprocess.Popen(
            command,
            env={"SPITSPLIT_DATA": str(self.data_dir), **self._env},
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )
        assert self.process.stdout
        found = re.search(r"(http://[\d.]+:(\d+)\S*)/$", self.process.stdout.readline().strip())
        if not found:
            self.kill()
            raise RuntimeError(f"the server did not start: {self.log}")
        self.url, self.port = found[1], int(found[2])
        return self

    def stop(self, how: int = signal.SIGTERM) -> int:
        """Returns the exit status."""
        if self.process.poll() is None:
            self.process.send_signal(how)
        try:
            return self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()
            raise
        finally:
            assert self.process.stdout
            self.process.stdout.close()

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def restart(self) -> Self:
        self.stop()
        return self.start()
