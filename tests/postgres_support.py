"""What may stand between a campaign and the test server: a relay that goes silent, and PgBouncer."""

import os
import select
import shutil
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress

from psycopg.conninfo import conninfo_to_dict

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")


class Relay:
    """Passes bytes on loopback. A connection that it has silenced stays open, and TCP goes on acknowledging."""

    def __init__(self, url):
        settings = conninfo_to_dict(url)
        self._server = settings["host"], int(settings.get("port", 5432))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"{url}&host=127.0.0.1&port={self._listener.getsockname()[1]}&sslmode=disable"
        self._last_words = None
        self._peers = {}
        self._sockets = ExitStack()
        self._closed = False
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def go_silent_after(self, last_words):
        """The next connection to carry these bytes, either way, carries nothing after them."""
        self._last_words = last_words

    def _run(self):
        with self._listener, self._sockets:
            while not self._closed:
                for source in select.select([self._listener, *self._peers], [], [], 0.02)[0]:
                    if source is self._listener:
                        self._accept()
                    elif source in self._peers:
                        with suppress(ConnectionError):
                            self._pass_on(source)

    def _accept(self):
        client = self._sockets.enter_context(self._listener.accept()[0])
        server = self._sockets.enter_context(socket.create_connection(self._server))
        self._peers |= {client: server, server: client}

    def _pass_on(self, source):
        target, data = self._peers[source], source.recv(65536)
        if not data:
            del self._peers[source], self._peers[target]
            target.close()
        elif self._last_words and self._last_words in data:
            del self._peers[source], self._peers[target]
            last_words, self._last_words = self._last_words, None
            target.sendall(data.partition(last_words)[0] + last_words)
        else:
            target.sendall(data)

    def close(self):
        self._closed = True
        self._thread.join()


@contextmanager
def pgbouncer(url, folder):
    """Gives the URL parameters that lead through a PgBouncer in transaction mode."""
    server = conninfo_to_dict(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "users.txt").write_text(f'"{server["user"]}" "{server["password"]}"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={server['host']} port={server.get('port', 5432)}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = scram-sha-256\nauth_file = {folder / 'users.txt'}\n"
        "pool_mode = transaction\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    user = ["--user", "postgres"] if os.geteuid() == 0 else []  # it won't run as root
    with subprocess.Popen([PGBOUNCER, *user, folder / "pgbouncer.ini"], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("process up" in line for line in process.stderr), "PgBouncer did not start"
            yield f"&host=127.0.0.1&port={port}"
        finally:
            process.kill()
