"""A program on a real pseudo-terminal, and the time until it has painted. POSIX only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
from pathlib import Path
from time import perf_counter

COLUMNS, ROWS = 120, 40
_QUIET_SECONDS = 0.12
_MOST_SECONDS = 60


class Terminal:
    def __init__(self, *command):
        self._end, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = {
            key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self._seen = b""
        self._started = perf_counter()
        self._process = subprocess.Popen(
            command, stdin=far_end, stdout=far_end, stderr=far_end, env=environment
        )
        os.close(far_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._end)

    def _read(self, timeout):
        is_ready = select.select([self._end], [], [], timeout)[0]
        if is_ready:
            self._seen += os.read(self._end, 1 << 20)
        return bool(is_ready)

    def seconds_until(self, pattern, after=None):
        """From the start of the process, or from pressing the keys in `after`."""
        since = self._started
        if after:
            self._seen, since = b"", perf_counter()
            os.write(self._end, after.encode())
        while not re.search(pattern, self._seen.decode(errors="ignore")):
            if not self._read(_MOST_SECONDS):
                raise TimeoutError(f"{pattern} never showed")
        return perf_counter() - since

    def settle(self, quiet=0.6):
        while self._read(quiet):
            self._seen = b""

    def press(self, keys):
        """The seconds until the last byte of all that the keys cause to be painted."""
        pressed = perf_counter()
        os.write(self._end, keys.encode())
        if not self._read(_MOST_SECONDS):
            raise TimeoutError(f"{keys!r} painted nothing")
        painted = perf_counter()
        while self._read(_QUIET_SECONDS):
            painted = perf_counter()
        self._seen = b""
        return painted - pressed

    def megabytes(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])) / 1024

    def cpu_seconds(self):
        """None where there is no /proc."""
        status = Path(f"/proc/{self._process.pid}/stat")
        if not status.exists():
            return None
        return sum(map(int, status.read_text().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")
