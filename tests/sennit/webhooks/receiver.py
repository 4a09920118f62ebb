"""A webhook's receiver on loopback, whose answers a test chooses."""

import json
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ... import waiting


@dataclass
class Post:
    path: str
    headers: Message
    body: dict

    @property
    def task(self):
        return self.body.get("task", self.body)

    @property
    def state(self):
        """As 0.3 spells it."""
        return self.task["status"]["state"].removeprefix("TASK_STATE_").lower().replace("_", "-")


class Receiver:
    def __init__(self):
        self.posts = []
        self.status, self.headers = 200, {}
        # While it is clear, requests are noted and not answered.
        self.answering = threading.Event()
        self.answering.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def got(self, count):
        waiting.until(lambda: len(self.posts) >= count, seconds=30)
        return self.posts

    def states(self):
        return [post.state for post in self.posts]

    def _handler(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, headers = receiver.status, receiver.headers
                receiver.posts.append(Post(self.path, self.headers, body))
                receiver.answering.wait()
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        return Handler
