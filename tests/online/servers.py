"""Real servers on 127.0.0.1. Each serves a scratch folder to one invented user, and uses no account of the system."""

import base64
import glob
import os
import shutil
import socket
import socketserver
import ssl
import subprocess
import tempfile
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from OpenSSL import SSL
from OpenSSL._util import lib as openssl
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import TLS_DTPHandler, TLS_FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

USER, PASSWORD, READ_ONLY_TOKEN = "webmaster", "Zugzwang-7-invented", "Patzer-3-invented"
_PASSWORD_HASH = "$6$invented$t2uaVrkZSOL3bmPVGcPCcxgkYdplEdk1PaZrj4IIGViasSBAWiU1pInigY0tjE3Cr1kC9b7K79YeC44JZEu9T1"
_LOOPBACK = ("127.0.0.1", 0)
_NOBODY = 65534


def git(folder, *words):
    if not shutil.which("git"):
        pytest.skip("git is not installed, so no git server was tried.")
    alone = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    options = ["-c", "user.name=Somebody", "-c", "user.email=somebody@club.example"]
    return subprocess.run(["git", *options, *words], cwd=folder, env=alone, check=True, capture_output=True).stdout


@contextmanager
def _running(server):
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    try:
        yield server.server_address[1]
    finally:
        server.shutdown()
        server.server_close()
        thread.join()


class _Tcp(socketserver.ThreadingTCPServer):
    daemon_threads = True


@contextmanager
def openssh():
    """Each connection gets an sshd of its own, which is never root and reads its users from a scratch file."""
    sshd = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    wrappers = glob.glob("/usr/lib*/**/libnss_wrapper.so") + glob.glob("/usr/lib*/libnss_wrapper.so")  # noqa: PTH207
    if not sshd or not wrappers:
        pytest.skip("sshd or nss_wrapper is not installed, so no SFTP server was tried.")
    uid, gid = (os.getuid(), os.getgid()) if os.getuid() else (_NOBODY, _NOBODY)
    as_user = {} if os.getuid() else {"user": uid, "group": gid, "extra_groups": []}
    with tempfile.TemporaryDirectory() as scratch:
        base = Path(scratch)
        os.chown(base, uid, gid)

        def run(*words):
            return subprocess.run(words, cwd=base, env=environment, check=True, capture_output=True, **as_user).stdout

        def new_key():
            (base / "key").unlink(missing_ok=True)
            run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
            return run("ssh-keygen", "-l", "-f", "key").split()[1].decode()

        class Connection(socketserver.BaseRequestHandler):
            def handle(self):
                self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                command = [sshd, "-i", "-f", base / "config", "-E", base / "log"]
                subprocess.run(command, stdin=self.request, stdout=self.request, env=environment, **as_user)

        files = {
            "passwd": f"{USER}:{_PASSWORD_HASH}:{uid}:{gid}::{base}/home:/bin/sh",
            "group": f"{USER}:x:{gid}:",
            "config": f"HostKey {base}/key\nUsePAM no\nPermitUserRC no\nDisableForwarding yes\nAuthorizedKeysFile none"
            "\nSubsystem sftp internal-sftp",
        }
        for name, text in files.items():
            (base / name).write_text(f"{text}\n")
            (base / name).chmod(0o644)
        environment = {"PATH": "/usr/bin:/bin", "LD_PRELOAD": wrappers[0]}
        environment |= {"NSS_WRAPPER_PASSWD": f"{base}/passwd", "NSS_WRAPPER_GROUP": f"{base}/group"}
        run("mkdir", "-p", "home/www/ratings")
        key = new_key()
        with _running(_Tcp(_LOOPBACK, Connection)) as port:
            yield SimpleNamespace(
                port=port,
                address=f"sftp://{USER}@127.0.0.1:{port}/~/www/ratings",
                folder=base / "home/www/ratings",
                key=key,
                new_key=new_key,
                run=run,
                logins=lambda: (base / "log").read_text().count(" password for "),
            )


@contextmanager
def ftps(root, certificate):
    """As vsftpd does, it refuses a transfer that does not reuse the login's TLS session."""
    (root / "www/ratings").mkdir(parents=True)
    logins, stop = [], threading.Event()

    class Transfer(TLS_DTPHandler):
        def handle_ssl_established(self):
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if not openssl.SSL_session_reused(self.socket._ssl):
                self.cmd_channel.respond("522 SSL connection failed: session reuse required")
                self.close()

    class Session(TLS_FTPHandler):
        authorizer, dtp_handler, auth_failed_timeout = DummyAuthorizer(), Transfer, 0.001
        tls_control_required = tls_data_required = True
        ssl_context = SSL.Context(SSL.TLS_SERVER_METHOD)

        def on_connect(self):
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def ftp_PASS(self, line):
            logins.append(line)
            super().ftp_PASS(line)

    Session.authorizer.add_user(USER, PASSWORD, str(root), perm="elrdfmw")
    Session.ssl_context.set_session_id(b"ftps")
    certificate.configure_cert(Session.ssl_context)
    server = FTPServer(_LOOPBACK, Session, ioloop=IOLoop())

    def serve():
        while not stop.is_set():
            server.ioloop.loop(0.01, blocking=False)
        server.close_all()

    port, thread = server.address[1], threading.Thread(target=serve)
    thread.start()
    try:
        yield SimpleNamespace(
            port=port,
            address=f"ftps://{USER}@127.0.0.1:{port}/www/ratings",
            folder=root / "www/ratings",
            logins=lambda: len(logins),
            session=Session,
        )
    finally:
        stop.set()
        thread.join()


@contextmanager
def git_over_https(root, certificate):
    """Git's own http-backend answers. As on GitHub, anybody may read and only a token may write."""
    root.mkdir()
    git(root, "init", "-q", "--bare", "site.git")
    logins, pushes, moved_to = [], [], []

    class Request(BaseHTTPRequestHandler):
        def do_GET(self):
            body, (path, _, query) = self._body(), self.path.partition("?")
            if moved_to:
                self.send_response(301)
                self.send_header("Location", moved_to[0] + self.path)
                return self.end_headers()
            token = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic ")).partition(b":")[2]
            logins.extend(filter(None, [token]))
            if "receive-pack" in self.path and token.decode() != PASSWORD:
                return self.send_error(403 if token.decode() == READ_ONLY_TOKEN else 401)
            if path.endswith("receive-pack"):
                pushes.append(body)
            environment = {"PATH": os.environ["PATH"], "GIT_PROJECT_ROOT": str(root), "GIT_HTTP_EXPORT_ALL": "1"}
            environment |= {"REQUEST_METHOD": self.command, "PATH_INFO": path, "QUERY_STRING": query}
            environment |= {"REMOTE_USER": USER, "CONTENT_TYPE": self.headers.get("Content-Type", "")}
            environment |= {"GIT_PROTOCOL": self.headers.get("Git-Protocol", ""), "GIT_CONFIG_NOSYSTEM": "1"}
            answer = subprocess.run(["git", "http-backend"], input=body, env=environment, capture_output=True).stdout
            self.send_response(int(answer.split()[1]) if answer.startswith(b"Status:") else 200)
            self.flush_headers()
            return self.wfile.write(answer)

        do_POST = do_GET

        def _body(self):
            if self.headers.get("Transfer-Encoding") != "chunked":
                return self.rfile.read(int(self.headers.get("Content-Length", 0)))
            body = b""
            while size := int(self.rfile.readline(), 16):
                body += self.rfile.read(size + 2)[:-2]
            self.rfile.readline()
            return body

        def log_message(self, *_):
            pass

    server, context = ThreadingHTTPServer(_LOOPBACK, Request), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.configure_cert(context)
    server.socket, server.handle_error = context.wrap_socket(server.socket, server_side=True), lambda *_: None
    with _running(server) as port:
        yield SimpleNamespace(
            port=port,
            address=f"https://127.0.0.1:{port}/site.git",
            repository=root / "site.git",
            logins=lambda: len(logins),
            pushes=pushes,
            moved_to=moved_to,
        )


@contextmanager
def line_to(server):
    """A relay that stands for the network. Past `allowance` bytes from one client it is cut, or with `stalls` dead."""
    line = SimpleNamespace(allowance=float("inf"), stalls=False)

    def answer(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    class Connection(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", server.port)) as far, suppress(OSError):
                for end in (far, self.request):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=answer, args=(far, self.request), daemon=True).start()
                sent = 0
                while data := self.request.recv(1024):
                    sent += len(data)
                    if sent <= line.allowance:
                        far.sendall(data)
                    elif not line.stalls:
                        self.request.shutdown(socket.SHUT_RDWR)
                        break
                far.shutdown(socket.SHUT_RDWR)

    with _running(_Tcp(_LOOPBACK, Connection)) as port:
        line.address = server.address.replace(f":{server.port}/", f":{port}/")
        yield line


@contextmanager
def silent():
    with socket.create_server(_LOOPBACK) as listener:
        yield listener.getsockname()[1]
