"""Finding someone to play."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRedirect

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.accounts.models import User
from canonniers_site.core.views import action, back, form_page, posted
from canonniers_site.live import channels
from games.forms import ChallengeForm
from games.models import Game
from games.services import blocks, open_tables, tables
from games.views.limits import CHALLENGES, NEW_TABLES
from games.views.lookups import game_at
from games.views.visitors import WAITING_AT, seat_for, visitor_of

MOST_LISTED = 12


def list_for(request: HttpRequest) -> dict[str, object]:
    visitor = visitor_of(request)
    challenges = open_tables.challenges_to(visitor.user).prefetch_related("seats__user__rating")
    listed = open_tables.listed_for(visitor).prefetch_related("seats__user__rating")
    games = [*challenges[:MOST_LISTED], *listed[:MOST_LISTED]]
    return {"tables": [(game, visitor.seat_among(list(game.seats.all()))) for game in games]}


@require_safe
def waiting_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "games/open_tables.html#live", list_for(request))


@require_safe
def stream(request: HttpRequest) -> HttpResponse:
    return channels.stream(request, tables.OPEN_TABLES)


@action
def play_someone(request: HttpRequest) -> HttpResponse:
    NEW_TABLES.spend(request)
    me, kind = seat_for(request), request.POST.get("kind")
    asked = {"is_rated": "rated" in request.POST, "over_days": kind == "days"}
    return redirect(open_tables.play_someone(visitor_of(request), me, **asked))


@require_POST
def still_waiting(request: HttpRequest, key: str) -> HttpResponse:
    """Asked by whichever page they are on. The answer calls them once the table is full."""
    visitor, in_lobby = visitor_of(request), "in-lobby" in request.GET
    theirs = Game.objects.filter(pk__in=visitor.seats().values("game"), finished_at=None)
    if (game := theirs.filter(key=key).first()) is None:
        if request.session.get(WAITING_AT) == key:
            del request.session[WAITING_AT]
        return HttpResponse(status=HTMX_STOP_POLLING, headers={"HX-Reswap": "delete"})
    if game.status == Game.Status.WAITING:
        game = game_at(open_tables.keep_waiting(game, visitor).key)
    if game.key != key:
        request.session[WAITING_AT] = game.key
        if in_lobby:
            return HttpResponseClientRedirect(game.get_absolute_url())
    context = {"key": game.key, "status": game.status, "in_lobby": in_lobby}
    return render(request, "games/call.html", context)


def _player(username: str) -> User:
    return get_object_or_404(User, username=username.replace("\0", ""), is_active=True, code="")


def challenge(request: UserRequest, username: str) -> HttpResponse:
    rival = _player(username)

    def save(form: ChallengeForm) -> Game:
        CHALLENGES.spend(request)
        return open_tables.challenge(seat_for(request), rival, **form.cleaned_data)

    return form_page(
        request,
        ChallengeForm(posted(request)),
        save,
        title=_("Challenge %(name)s") % {"name": rival},
        lead=_("They are told, and can accept or decline."),
        submit=_("Send the challenge"),
    )


@action
def decline(request: HttpRequest, key: str) -> HttpResponse:
    open_tables.decline(game_at(key), user_of(request))
    return redirect("games:play")


@action
def block(request: UserRequest, username: str) -> HttpResponse:
    other, on = _player(username), "on" in request.POST
    blocks.set_block(request.user, other, on=on)
    text = _("%(name)s can no longer challenge you or sit with you, and is not told.")
    messages.success(request, (text if on else _("%(name)s is unblocked.")) % {"name": other})
    return back(request)
