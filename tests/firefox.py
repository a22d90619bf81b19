"""The system's Firefox, driven over its own Marionette protocol, because Playwright drives only a patched one."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

_SECONDS_TO_START = 90
# It picks a free port, and can look up no host.
_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "fission.autostart": False}


class Firefox:
    def __init__(self, stream, folder):
        self._stream, self._folder = stream, folder
        self._receive()
        self._send("WebDriver:NewSession")

    def evaluate_at(self, width, address, expression):
        """Its window cannot be as narrow as a phone, so the page is opened in a frame that is."""
        holder = self._folder / "frame.html"
        holder.write_text(f'<iframe src="{address}" width="{width}" height="740" frameborder="0"></iframe>', "utf-8")
        self._send("WebDriver:Navigate", url=holder.as_uri())
        self._send("WebDriver:SwitchToFrame", id=0)
        return self._send("WebDriver:ExecuteScript", script=f"return {expression}", args=[])["value"]

    def _send(self, command, **parameters):
        message = json.dumps([0, 1, command, parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not installed, so the pages were not tried in it.")
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _PREFERENCES.items()]
    (folder / "user.js").write_text("\n".join(lines), "utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            with socket.create_connection(("127.0.0.1", _port(folder, process)), _SECONDS_TO_START) as connection:
                yield Firefox(connection.makefile("rwb"), folder)
        finally:
            process.terminate()


def _port(folder, process):
    told, deadline = folder / "MarionetteActivePort", time.monotonic() + _SECONDS_TO_START
    while not (told.exists() and told.stat().st_size):
        assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start."
        time.sleep(0.1)
    return int(told.read_text("ascii"))
