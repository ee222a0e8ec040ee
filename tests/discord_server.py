"""A stand-in for one Discord webhook on loopback, after Discord's pages on webhooks, rate limits and error codes."""

import itertools
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cr3t-t0ken"
PATH = f"/api/webhooks/1234/{TOKEN}"


class Discord(ThreadingHTTPServer):
    """`faults` answer the next requests: None, (status, body, headers), or "silence", which acts and never answers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.messages, self.requests, self.faults, self.connections = {}, [], [], set()
        self.gone, self.headers = False, {}
        self.ids, self.stopped = itertools.count(10**18), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    @property
    def channel(self):
        return list(self.messages.values())

    def act(self, method, path, query, body):
        hook, _, message = path.partition("/messages/")
        if self.gone or hook.rpartition("/")[0] != PATH.rpartition("/")[0]:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if hook != PATH:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        if method != "POST" and message not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}
        if method == "DELETE":
            del self.messages[message]
            return 204, None
        if not 0 < len(body["content"]) <= 2000:
            return 400, {"message": "Invalid Form Body", "code": 50035}
        message = message or str(next(self.ids))
        self.messages[message] = body["content"]
        answered = method == "PATCH" or query.get("wait") == "true"
        return (200, {"id": message, "content": body["content"]}) if answered else (204, None)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        discord, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        query = dict(parse_qsl(url.query))
        discord.requests.append((self.command, query, body))
        discord.connections.add(self.client_address)
        fault = discord.faults.pop(0) if discord.faults else None
        if isinstance(fault, tuple):
            status, reply, headers = fault
        else:
            (status, reply), headers = discord.act(self.command, url.path, query, body), discord.headers
        if fault == "silence":
            self.close_connection = True
            discord.stopped.wait()
            return
        content = b"" if reply is None else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {"Content-Length": str(len(content)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass
