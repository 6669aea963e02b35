"""A relay on loopback between a server and the tests' PostgreSQL, which can be cut at a chosen moment."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Cable(socketserver.ThreadingTCPServer):
    """After `cut_commit_of(text)`, it cuts the connection that has carried that text, when it sends COMMIT."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.to, self.port, self.text, self.delivered = port, self.server_address[1], None, False
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def cut_commit_of(self, text, *, delivered):
        self.text, self.delivered = text.encode(), delivered


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        cable, near, marked = self.server, self.request, False
        with suppress(OSError), socket.create_connection(("127.0.0.1", cable.to)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := (source := select.select([near, far], [], [])[0][0]).recv(1 << 16):
                marked = bool(cable.text) and (marked or cable.text in data)
                if marked and source is near and b"COMMIT\0" in data:
                    cable.text = None
                    if cable.delivered:
                        far.sendall(data)
                        far.recv(1 << 16)
                    return
                (far if source is near else near).sendall(data)
