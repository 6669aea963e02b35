"""A TCP relay on loopback between a page and a test's server. It can stop all traffic and leave the sockets open."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    """Visit it in place of the server. `stall` holds data back as a dead network would, until `resume`."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target, self.port = server.port, self.server_address[1]
        self.to_server, self.to_page = threading.Event(), threading.Event()
        self.resume()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.resume()
        self.shutdown()
        self.server_close()

    def stall(self, *, only_answers=False):
        self.to_page.clear()
        if not only_answers:
            self.to_server.clear()

    def resume(self):
        self.to_server.set()
        self.to_page.set()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        relay, page = self.server, self.request
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.target)) as server:
            routes = {page: (server, relay.to_server), server: (page, relay.to_page)}
            while True:
                for source in select.select(list(routes), [], [])[0]:
                    target, flowing = routes[source]
                    if not flowing.wait(0.02):
                        continue
                    if not (data := source.recv(1 << 16)):
                        return
                    target.sendall(data)
