"""A network that fails: each request says in its `X-Fault` header what is to become of it."""

import threading
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

# Answers that never came from the server.
MADE_UP = {
    "badGateway": (502, b"<html>Bad gateway</html>"),
    "hotelLogin": (200, b"<html>Welcome to the hotel</html>"),
    "serverError": (500, b'{"code": "XX000", "message": "Something went wrong."}'),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fault = self.headers.get("x-fault")
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if fault == "requestLost":
            return
        status, answer = MADE_UP.get(fault) or self.forward(body)
        if fault == "answerLost":
            return
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    do_POST = do_PUT = do_GET

    def forward(self, body):
        connection = HTTPConnection(self.server.target, timeout=60)
        connection.request(self.command, self.path, body, dict(self.headers))
        with connection.getresponse() as response:
            return response.status, response.read()

    def log_message(self, *_):
        pass


class Proxy(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def lossy_proxy(url):
    """Gives the URL of a proxy to `url`."""
    with Proxy(("127.0.0.1", 0), Handler) as proxy:
        proxy.target = urlsplit(url).netloc
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()
