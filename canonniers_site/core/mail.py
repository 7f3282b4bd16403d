"""Handing a mail to the mail server, once."""

import base64
import logging
import smtplib
from typing import Any

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.db.models import QuerySet

logger = logging.getLogger(__name__)

RETRY_AFTER = [60 * minutes for minutes in (1, 5, 15, 60, 240, 720)]
SIGN_IN_FIRST = 530  # it sounds final, but is for the operator to put right
END_OF_THE_MAIL = b"\r\n.\r\n"


def send_once(message: EmailMessage, owed: QuerySet[Any]) -> None:
    """`owed` is the row that asks for it, which has `is_sending`. OSError means "try again"."""
    with get_connection() as server:
        # Marked first: a worker that is killed now loses this mail, rather than send it again.
        if owed.filter(is_sending=False).update(is_sending=True):
            try:
                server.send_messages([message])
            except (OSError, ValueError) as error:
                if not _is_final(error):
                    owed.update(is_sending=False)
                    raise
                logger.warning("A mail was refused for good: %r", error)
    owed.delete()


def _is_final(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(_is_a_final_code(code) for code, _text in error.recipients.values())
    if isinstance(error, smtplib.SMTPResponseException):
        return _is_a_final_code(error.smtp_code)
    return not isinstance(error, OSError) or isinstance(error, smtplib.SMTPNotSupportedError)


def _is_a_final_code(code: int) -> bool:
    return code >= 500 and code != SIGN_IN_FIRST


class _Smtp(smtplib.SMTP):
    _has_it_all = False

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """smtplib can send only ASCII, where RFC 4616 asks for UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        secret = base64.b64encode(f"\0{user}\0{password}".encode()).decode()
        code, reply = self.docmd("AUTH", f"PLAIN {secret}")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply

    def send(self, s: Any) -> None:
        self._has_it_all = False
        super().send(s)
        self._has_it_all = isinstance(s, bytes) and s.endswith(END_OF_THE_MAIL)

    def data(self, msg: Any) -> tuple[int, bytes]:
        """A server that has the whole mail delivers it, however slow it is to say so (RFC 1047)."""
        try:
            return super().data(msg)
        except smtplib.SMTPServerDisconnected:
            if not self._has_it_all:
                raise
            return 250, b""


class _SmtpOverSsl(_Smtp, smtplib.SMTP_SSL):
    pass


class Backend(EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverSsl if self.use_ssl else _Smtp
