"""Each form that the pages offer, well filled in but for one field at a time."""

from copy import deepcopy

import pytest
from django.contrib import messages
from django.core.cache import cache
from django.db import connection, transaction

from canonniers_site.accounts.models import User
from tests.support.pages import browser_of
from tests.support.routes import filled_in, forms_reached_by

NUL, TOO_LONG = "a\0b", "9" * 50_000
NO_SUCH_VALUE = [NUL, TOO_LONG, "-1000", "0001-01-01"]
FREE_TEXT = {"text", "textarea", "password", "email"}
# These mean yes or no whatever they hold, or are only compared with what the page showed.
TAKE_ANYTHING = {"previewed", "seed", "shown", "on", "available", "captain", "next", "remember"}
TAKE_ANYTHING |= {"listed", "publish", "reset", "is_reason_public", "third_place"}
TAKE_ANYTHING |= {"keeps_weeks", "roster_approval", "hosts", "wants_players", "stays", "correction"}
TAKE_ANYTHING |= {"rated", "is_rated", "is_public"}
TAKE_ANYTHING |= {"pasted"}  # judged on the next page, like a file


def outcome_of(client, form, data):
    """Whether it was refused with a message, and what it wrote, which is then undone."""
    cookies, written = deepcopy(client.cookies), []

    def note(execute, sql, parameters, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and "django_session" not in sql:
            written.append(repr(parameters))
        return execute(sql, parameters, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        answer = client.post(form.action, data)
        transaction.set_rollback(True)
    client.cookies = cookies
    cache.clear()
    is_refused = (
        400 <= answer.status_code < 500
        or any(each.level == messages.ERROR for each in messages.get_messages(answer.wsgi_request))
        or 'class="errorlist' in answer.text
    )
    return is_refused, written


@pytest.mark.thorough
@pytest.mark.parametrize(("who", "least"), [(None, 8), ("captain", 30), ("organiser", 60)])
def test_an_absurd_field_is_refused_with_a_message_and_nothing_is_saved(busy_site, who, least):
    client = browser_of(who and User.objects.get(username=who))
    spoiled, wrong = 0, []
    for form in {tuple(each.kinds): each for each in forms_reached_by(client)}.values():
        data = filled_in(form)
        if outcome_of(client, form, data)[0]:
            continue  # it is refused as it is, so a refusal would prove nothing
        for name, kind in form.kinds.items():
            if name in TAKE_ANYTHING or kind in FREE_TEXT:  # an invisible character may be dropped
                assert "\\x00" not in "".join(outcome_of(client, form, data | {name: NUL})[1])
            if name in TAKE_ANYTHING or name.startswith(("initial-", "csrf")):
                continue
            spoiled += 1
            for value in [TOO_LONG] if kind in FREE_TEXT else NO_SUCH_VALUE:
                if outcome_of(client, form, data | {name: value}) != (True, []):
                    wrong.append((form.action, name, value[:20]))
    assert not wrong, str(wrong)
    assert spoiled >= least
