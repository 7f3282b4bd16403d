"""The sentences of notices, by the code under which they are stored."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "your_turn": _("It is your turn against %(rivals)s. Your side's time runs out on %(due_at)s."),
    "bank_empty": _("Your side's time has run out, so a robot finishes your match."),
    "rival_came": _("Someone has come to your table, and the match has begun."),
    "challenged_to_a_match": _("%(person)s challenges you to a match."),
    "match_declined": _("%(person)s declines your challenge."),
    "friendly_over": _("Your friendly over several days has ended. See how it went."),
}
