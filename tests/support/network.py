"""A proxy between a browser and the stack, which delays, holds and loses what passes through."""

import re
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import urlsplit

_HOP_BY_HOP = {"connection", "proxy-connection", "keep-alive", "transfer-encoding"}


class Network:
    """A pattern is searched for in a request's line, such as `POST /basket/items/7`."""

    def __init__(self):
        self.proxy = None
        # Seconds that a request and its answer take together.
        self.delay = 0
        self.is_down = False
        # The lines of the requests that the mall has answered, whether or not the answer arrived.
        self.answered = []
        self._to_lose = []
        self._gates = []

    def lose_next_answer(self, pattern):
        """The mall carries the request out, and the browser never hears."""
        self._to_lose.append(pattern)

    @contextmanager
    def holding_answers(self, pattern):
        """The mall carries these requests out, and the browser hears after the block."""
        gate = pattern, Event()
        self._gates.append(gate)
        try:
            yield
        finally:
            self._gates.remove(gate)
            gate[1].set()

    def count(self, pattern):
        return sum(bool(re.search(pattern, line)) for line in self.answered)

    def lets_in(self, line):
        time.sleep(self.delay / 2)
        return not self.is_down

    def lets_out(self, line):
        self.answered.append(line)
        for pattern, opened in list(self._gates):
            if re.search(pattern, line):
                opened.wait()
        time.sleep(self.delay / 2)
        if lost := next((each for each in self._to_lose if re.search(each, line)), None):
            self._to_lose.remove(lost)
        return not lost


@contextmanager
def relaying(network):
    """Give `network.proxy` to a browser's context, as its `proxy`."""

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            url = urlsplit(self.path)
            target = url.path + (f"?{url.query}" if url.query else "")
            line = f"{self.command} {target}"
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if url.hostname != "127.0.0.1" or not network.lets_in(line):
                return
            headers = {k: v for k, v in self.headers.items() if k.lower() not in _HOP_BY_HOP}
            with closing(HTTPConnection(url.netloc)) as mall, suppress(OSError, HTTPException):
                mall.request(self.command, target, body or None, headers)
                answer = mall.getresponse()
                if network.lets_out(line):
                    self.pass_on(answer)

        do_GET = do_POST = relay  # noqa: N815

        def log_message(self, *_):
            """It would note each tunnel that it refuses, such as to the issuer's style sheets."""

        def pass_on(self, answer):
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in _HOP_BY_HOP:
                    self.send_header(name, value)
            self.end_headers()
            while chunk := answer.read1():
                self.wfile.write(chunk)

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server:
        server.socket.listen(128)
        Thread(target=server.serve_forever, daemon=True).start()
        network.proxy = {"server": f"http://127.0.0.1:{server.server_port}"}
        try:
            yield network
        finally:
            server.shutdown()
