from uuid import uuid4

from allauth.account.decorators import reauthentication_required
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.core.views import action, form_page, posted
from games.services import friendlies
from games.views.visitors import visitor_of
from leagues.common.permissions import follows, may_find, organises
from leagues.common.scores import with_live_scores
from leagues.desk.services import agenda
from leagues.models import Club, Competition, Fixture
from leagues.pages import account_deletion, demo, own_data

SHOWN = 6


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    fixtures = Fixture.objects.for_display().select_related("competition")
    if user and user.code:
        theirs = Competition.objects.filter(roster_places__user=user)
        for_their_club = Competition.objects.filter(club__members__user=user)
        own = {
            "next_fixtures": with_live_scores(fixtures.of_teams(follows.all(user)).pending()[:3]),
            "competitions": Competition.objects.filter(
                Q(pk__in=theirs) | Q(pk__in=for_their_club)
            ).for_display()[:SHOWN],
        }
        return render(request, "pages/own_matches.html", own)
    # A typed player's name is shown within their competition only.
    live = fixtures.live().filter(
        status=Fixture.Status.PLAYING, competition__listed=True, home__club__isnull=False
    )
    organised = organises.among(user, Competition.objects.exclude(status="finished"))
    others = may_find.among(user, Competition.objects.exclude(pk__in=organised))
    context: dict[str, object] = {
        "demo": demo.captain_to_play_as(),
        "unfinished_game": friendlies.unfinished_game_of(visitor_of(request)),
        "organised": organised.for_display()[:SHOWN],
        "competitions": others.for_display()[:SHOWN],
        "live_fixtures": with_live_scores(live[:SHOWN]),
    }
    if user and user.username != demo.CAPTAIN:
        context["demo_warning"] = _("This signs you out, and in as the demo's captain. Go on?")
    if user:
        mine = fixtures.of_teams(follows.all(user)).pending()
        mine = mine.exclude(status__in=["challenged", "postponed", "reported", "disputed"])
        context["next_fixtures"] = with_live_scores(mine[:3])
        context["agenda"] = agenda.for_user(user)
        context["my_clubs"] = Club.objects.filter(members__user=user, members__left_at=None)
    return render(request, "pages/home.html", context)


@require_safe
def account(request: UserRequest) -> HttpResponse:
    feed = reverse("leagues:player_calendar", args=[request.user.feed_key])
    return render(request, "pages/account.html", {"feed": request.build_absolute_uri(feed)})


@require_safe
@never_cache
def download_data(request: UserRequest) -> HttpResponse:
    attachment = {"Content-Disposition": 'attachment; filename="canonniers.json"'}
    return JsonResponse(
        own_data.of(request.user), headers=attachment, json_dumps_params={"indent": 1}
    )


@action
def renew_feed(request: UserRequest) -> HttpResponse:
    request.user.feed_key = uuid4()
    request.user.save(update_fields=["feed_key"])
    messages.success(request, _("The old link no longer works."))
    return redirect("account")


@reauthentication_required  # type: ignore[untyped-decorator]
def delete_account(request: UserRequest) -> HttpResponse:
    def save(form: forms.Form) -> str:
        account_deletion.delete_account(request.user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return "home"

    return form_page(
        request,
        forms.Form(posted(request)),
        save,
        title=_("Delete your account"),
        lead=_(
            "This cannot be undone. Your matches and goals stay, without your name. A club that "
            "you alone captain passes to its longest-standing member, or is archived."
        ),
        submit=_("Delete my account"),
    )


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/privacy.html", {"contact": settings.CONTACT})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """A replay has a page for every move, and a crawler would ask for them all."""
    return HttpResponse("User-agent: *\nDisallow: /games/\n", content_type="text/plain")
