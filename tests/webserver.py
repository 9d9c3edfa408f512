"""A web server of our own on loopback, which answers each path as the test says."""

import contextlib
import json
import threading
from dataclasses import dataclass, field, fields
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from index.model import Mirrors

SHUTDOWN_POLL_SECONDS = 0.005


@dataclass(frozen=True)
class Reply:
    """`body` is bytes, or anything to send as JSON. A header given as None is left out."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    stall: bool = False


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        replies = self.server.replies.get(self.path, [Reply(status=404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        with contextlib.suppress(ConnectionError):
            if reply.status:
                self.send_response(reply.status)
                for name, value in ({"Content-Length": len(body)} | reply.headers).items():
                    if value is not None:
                        self.send_header(name, str(value))
                self.end_headers()
            self.wfile.write(body)
        if reply.stall:
            self.server.closing.wait()

    def log_message(self, *_):
        pass


class WebServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.mirrors = Mirrors(
            **{mirror.name: f"{self.url}/{mirror.name}" for mirror in fields(Mirrors)}
        )
        self.asked, self.replies, self.closing = [], {}, threading.Event()
        threading.Thread(
            target=self.serve_forever, args=[SHUTDOWN_POLL_SECONDS], daemon=True
        ).start()

    def environment(self):
        """The variables that point a command's every mirror here."""
        bases = {
            f"PAPERPANE_FETCH_{name.upper()}": base for name, base in vars(self.mirrors).items()
        }
        return bases | {"no_proxy": "*"}

    def serve(self, path, *replies):
        """Answer with each reply in turn, and then with the last. Returns the address."""
        self.replies[path] = [
            reply if isinstance(reply, Reply) else Reply(reply) for reply in replies
        ]
        return self.url + path

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
