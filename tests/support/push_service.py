"""A push service on loopback, which also holds the browsers' keys and so reads what it is sent.

It decrypts by RFC 8291 itself, so that it does not share a mistake with the library that encrypts.
"""

import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

CURVE = ec.SECP256R1()


class Push(NamedTuple):
    to: str
    message: dict
    headers: dict
    signed_by: str
    claims: dict


def _point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _decrypt(body, key, auth):
    salt, sender, sealed = body[:16], body[21:86], body[86:]
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    seed = HKDF(hashes.SHA256(), 32, auth, b"WebPush: info\0" + _point(key) + sender).derive(shared)
    secret = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
    nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
    return json.loads(AESGCM(secret).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


def _verify(authorization):
    """Gives the sender's public key and its claims."""
    parts = dict(each.split("=", 1) for each in authorization.removeprefix("vapid ").split(","))
    signed, _dot, signature = parts["t"].rpartition(".")
    raw = urlsafe_base64_decode(signature)
    key = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, urlsafe_base64_decode(parts["k"]))
    pair = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    key.verify(pair, signed.encode(), ec.ECDSA(hashes.SHA256()))
    return parts["k"], json.loads(urlsafe_base64_decode(signed.split(".")[1]))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, name = self.server, self.path.strip("/")
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = service.answers.get(name, 201)
        service.calls.append(name)
        if status == 201:
            headers = {key.lower(): value for key, value in self.headers.items()}
            message = _decrypt(body, *service.keys[name])
            service.pushes.append(Push(name, message, headers, *_verify(headers["authorization"])))
        self.send_response(status)
        self.send_header("Location", f"{service.url}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.keys, self.answers, self.pushes, self.calls = {}, {}, [], []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def subscription(self, name):
        """What a browser would post to the site."""
        key, auth = self.keys[name] = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        return {
            "endpoint": f"{self.url}/{name}",
            "p256dh": urlsafe_base64_encode(_point(key)),
            "auth": urlsafe_base64_encode(auth),
        }
