"""A CUPS server of the tests' own, whose queues send their jobs to the tests on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

FOLDER = Path(tempfile.gettempdir(), f"terrain-editor-cups-{os.getpid()}")
SOCKET = FOLDER / "socket"
ENVIRONMENT = {"CUPS_SERVER": str(SOCKET), "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={FOLDER}/no-bus"}
"""It keeps the tests from the machine's own printers, and from those on its network.

CUPS reads these only once, so conftest.py sets them before any test runs.
"""

_PATIENCE = 60  # Seconds.
_SERVER = f"""
Listen {SOCKET}
Browsing No
WebInterface No
PageLogFormat %p %{{media}}
<Policy default>
  <Limit All>
    Order deny,allow
  </Limit>
</Policy>
"""
_FILES = f"""
ServerRoot {FOLDER}
StateDir {FOLDER}
CacheDir {FOLDER}/cache
RequestRoot {FOLDER}/spool
TempDir {FOLDER}/spool/tmp
ErrorLog {FOLDER}/errors
AccessLog {FOLDER}/requests
PageLog {FOLDER}/pages
Printcap {FOLDER}/printcap
"""


def find(program):
    """Debian keeps the server's programs off an ordinary user's path."""
    return shutil.which(program) or shutil.which(program, path="/usr/sbin")


@contextmanager
def cups_server():
    for inside in ("cache", "spool/tmp"):
        (FOLDER / inside).mkdir(parents=True)
    FOLDER.chmod(0o755)  # Under root, the filters run as another user.
    (FOLDER / "cupsd.conf").write_text(_SERVER)
    (FOLDER / "cups-files.conf").write_text(_FILES)
    command = [find("cupsd"), "-f", "-c", FOLDER / "cupsd.conf", "-s", FOLDER / "cups-files.conf"]
    server = subprocess.Popen(command)
    try:
        _wait_until(lambda: SOCKET.exists() or server.poll() is not None)
        assert server.poll() is None, "CUPS did not start."
        yield
    finally:
        server.terminate()
        server.wait()
        shutil.rmtree(FOLDER)


class Queue:
    def __init__(self, name, description):
        """`description` is the text of a PPD file."""
        self.name = name
        self._printer = socket.create_server(("127.0.0.1", 0))
        self._printer.settimeout(_PATIENCE)
        address = f"socket://127.0.0.1:{self._printer.getsockname()[1]}/?snmp=false&waiteof=false"
        ppd = FOLDER / f"{name}.ppd"
        ppd.write_text(description)
        _ask("lpadmin", "-p", name, "-E", "-v", address, "-P", ppd)

    def close(self):
        self._printer.close()

    def make_default(self):
        _ask("lpadmin", "-d", self.name)

    def collect(self, path):
        """Writes the PDF that reaches the printer to `path`, and returns the paper it asks for."""
        connection, _ = self._printer.accept()
        with connection, connection.makefile("rb") as job:
            path.write_bytes(job.read())
        _wait_until(lambda: not _ask("lpstat", "-o", self.name))
        name, paper = (FOLDER / "pages").read_text().splitlines()[-1].split()
        assert name == self.name
        return paper


def _ask(program, *arguments):
    command = [find(program), "-h", SOCKET, *arguments]
    answer = subprocess.run(command, capture_output=True, text=True)
    assert answer.returncode == 0, answer.stderr
    return answer.stdout


def _wait_until(is_done):
    deadline = time.monotonic() + _PATIENCE
    while not is_done():
        assert time.monotonic() < deadline, (FOLDER / "errors").read_text()
        time.sleep(0.02)
