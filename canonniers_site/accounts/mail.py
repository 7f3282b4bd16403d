"""Links that confirm an address or reset a password leave through the queue, like all mail."""

from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from canonniers_site.accounts.models import AccountMail
from canonniers_site.core.mail import send_once
from canonniers_site.jobs.kinds import Ids
from canonniers_site.jobs.queue import run_soon


def queue(message: EmailMessage) -> None:
    subject, body = str(message.subject), str(message.body)
    mail = AccountMail.objects.create(to=message.to[0], subject=subject, body=body)
    run_soon("account_mail", mail.pk)


def owed() -> list[Ids]:
    return list(AccountMail.objects.order_by("pk").values_list("pk"))


def send(mail_id: int) -> None:
    row = AccountMail.objects.filter(pk=mail_id)
    still_works = timezone.now() - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    if mail := row.filter(created_at__gt=still_works).first():
        headers = {"Auto-Submitted": "auto-generated"}
        send_once(EmailMessage(mail.subject, mail.body, to=[mail.to], headers=headers), row)
    else:
        give_up(mail_id)


def give_up(mail_id: int) -> None:
    AccountMail.objects.filter(pk=mail_id).delete()
