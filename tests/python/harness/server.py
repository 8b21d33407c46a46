"""A threaded HTTP server on loopback that answers from a function."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs


@dataclass
class Received:
    method: str
    target: str
    headers: dict
    body: object

    @property
    def path(self):
        return self.target.partition("?")[0]

    @property
    def query(self):
        return parse_qs(self.target.partition("?")[2], keep_blank_values=True)


@dataclass
class Response:
    """Text is sent as it is, and anything else as JSON."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    hangs: bool = False
    drops: bool = False


HANG = Response(hangs=True)
DROP = Response(drops=True)


class Server:
    def __init__(self):
        self.received = []
        self._stopping = threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def handle_any(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                headers = {name.lower(): value for name, value in self.headers.items()}
                request = Received(self.command, self.path, headers, json.loads(body or "null"))
                server.received.append(request)
                response = server.respond(request)
                if response.hangs:
                    server._stopping.wait()
                if response.hangs or response.drops:
                    return
                is_text = isinstance(response.body, str)
                content = (response.body if is_text else json.dumps(response.body)).encode()
                self.send_response(response.status)
                kind = "text/html" if is_text else "application/json"
                for name, value in {"content-type": kind, **response.headers}.items():
                    self.send_header(name, value)
                self.send_header("content-length", str(len(content)))
                with suppress(ConnectionError):
                    self.end_headers()
                    self.wfile.write(content)

            do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_any

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()

    def respond(self, request):
        raise NotImplementedError

    def stop(self):
        self._stopping.set()
        self._http.shutdown()
        self._http.server_close()


class Script:
    """Gives its entries in turn, and the last one for ever. A function is given the request."""

    def __init__(self, *entries):
        self._entries = list(entries)

    def next(self, request):
        entry = self._entries.pop(0) if len(self._entries) > 1 else self._entries[0]
        return entry(request) if callable(entry) else entry


class ToolServer(Server):
    script = Script({"found": True})

    def will(self, *replies):
        self.script = Script(*replies)

    def respond(self, request):
        reply = self.script.next(request)
        return reply if isinstance(reply, Response) else Response(reply)
