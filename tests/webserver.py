"""A web server of our own on loopback, which answers each path as the test says."""

import json
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from index.model import Mirrors

SHUTDOWN_POLL_SECONDS = 0.005


@dataclass(frozen=True)
class Reply:
    body: object = b""
    """Bytes, or anything to send as JSON."""
    status: int = 200
    """With 0 the body is sent alone, with no status line or headers."""
    headers: dict = field(default_factory=dict)
    """One given as None is left out."""
    stall: bool = False
    """Whether the connection then stays open and silent."""


class Certificate(NamedTuple):
    path: Path
    key: Path


class WebServer(ThreadingHTTPServer):
    """Speaks https if it is given a certificate."""

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        if certificate:
            self.socket = _secured(self.socket, certificate)
            self.url = f"https://{self.host}"
        bases = {name: f"{self.url}/{name}" for name in Mirrors._fields}
        self.mirrors = Mirrors(**bases)
        self.asked = []
        self.headers_seen = []
        self.replies = {}
        self.closing = threading.Event()
        thread = threading.Thread(
            target=self.serve_forever, args=[SHUTDOWN_POLL_SECONDS], daemon=True
        )
        thread.start()

    def environment(self):
        """The variables that point a command's every mirror here."""
        variables = {"no_proxy": "*"}
        for name, base in self.mirrors._asdict().items():
            variables[f"PAPERPANE_FETCH_{name.upper()}"] = base
        return variables

    def serve(self, path, *replies):
        """Answer with each reply in turn, and then with the last. Returns the address."""
        self.replies[path] = [_as_reply(reply) for reply in replies]
        return self.url + path

    def next_reply(self, path):
        replies = self.replies.get(path, [Reply(status=404)])
        if len(replies) > 1:
            return replies.pop(0)
        return replies[0]

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._note_request()
        reply = self.server.next_reply(self.path)
        with suppress(ConnectionError):
            self._send(reply)
        if reply.stall:
            self.server.closing.wait()

    def do_CONNECT(self):
        """As a proxy it opens no tunnel, so that no test can reach another host through it."""
        self._note_request()
        self.send_error(HTTPStatus.FORBIDDEN)

    def log_message(self, *_):
        pass

    def _note_request(self):
        self.server.asked.append(self.path)
        self.server.headers_seen.append(self.headers)

    def _send(self, reply):
        body = _as_bytes(reply.body)
        if reply.status:
            self.send_response(reply.status)
            self._send_headers({"Content-Length": len(body), **reply.headers})
        self.wfile.write(body)

    def _send_headers(self, headers):
        for name, value in headers.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()


def _secured(listener, certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate.path, certificate.key)
    return context.wrap_socket(listener, server_side=True)


def _as_reply(reply):
    return reply if isinstance(reply, Reply) else Reply(reply)


def _as_bytes(body):
    return body if isinstance(body, bytes) else json.dumps(body).encode()
