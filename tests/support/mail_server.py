"""A mail server on loopback that can refuse, or be slow to answer."""

import socketserver
import threading
from email import message_from_bytes


class _Handler(socketserver.StreamRequestHandler):
    def say(self, line):
        self.wfile.write(f"{line}\r\n".encode())

    def handle(self):
        server = self.server
        self.say("220 Ready")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"RCPT":
                to = line.decode().split("<")[1].split("@")[0]
                server.tries.append(to)
                self.say(server.refusals.get(to, "250 Go on"))
            elif verb == b"DATA" and server.hangs_at == "start":
                continue
            elif verb == b"DATA":
                self.say("354 Go on")
                body = b"".join(iter(self.rfile.readline, b".\r\n"))
                server.received.append(message_from_bytes(body))
                if server.hangs_at != "end":
                    self.say("250 Taken")
            else:
                self.say("221 Goodbye" if verb == b"QUIT" else "250 Go on")


class MailServer(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = self.server_address[1]
        self.tries, self.received = [], []
        self.refusals = {}
        """The answer for an address, by the part before its @."""
        self.hangs_at = None
        """The "start" or the "end" of a mail's data."""
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
