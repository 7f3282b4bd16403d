from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.core.views import action, form_page, next_page, posted
from leagues.clubs.forms import ClubForm, ClubWithHistoryForm, CrestForm, HomeForm
from leagues.clubs.services import clubs, crests, rivalries, rooms
from leagues.clubs.services.teams import history_of
from leagues.common import scores
from leagues.common.limits import NEW_CLUBS, UPLOADS
from leagues.common.lookups import club_at, own_club
from leagues.common.permissions import (
    captains,
    may_find,
    may_find_club,
    may_organise,
    may_run_club,
    may_see_member,
)
from leagues.models import Club, Fixture, Merger
from leagues.models.competitions import FRIENDLY

PER_PAGE = 30
FIXTURES_SHOWN = 6


@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    found = Club.objects.in_directory().matching(request.GET.get("q", ""))
    if "recruiting" in request.GET:
        found = found.filter(wants_players=True)
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "leagues/clubs/directory.html", {"page": page})


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    user = user_of(request)
    findable = may_find_club.all(user)
    if merged_into := findable.filter(former_records__slug=slug).first():
        return redirect(merged_into)
    club = club_at(request, slug)
    members = list(may_see_member.among(user, club.members.current()).select_related("user"))
    me = next((member for member in members if user and member.user_id == user.pk), None)
    runs_it = may_run_club(user, club)
    entries = club.entries.filter(competition__in=may_find.all(user))
    fixtures = Fixture.objects.of_teams(entries).for_display().select_related("competition")
    played = fixtures.exclude(result=None).order_by(F("starts_at").desc(nulls_last=True), "-pk")
    invitation = reverse("leagues:join_club", args=[club.slug, club.invitation])
    context = {
        "club": club,
        "members": members,
        "has_typed_names": not all(each.has_a_full_account for each in members),
        "me": me,
        "runs_it": runs_it,
        "invitation_link": request.build_absolute_uri(invitation) if runs_it else "",
        "own_competitions": may_find.among(user, club.own_competitions.for_display())[:PER_PAGE],
        "may_challenge": club.kind == Club.Kind.REGISTERED
        and not club.archived_at
        and captains.all(user).exclude(pk=club.pk).exists(),
        "entries": entries.exclude(competition__format=FRIENDLY)
        .select_related("competition")
        .prefetch_related("adjustments")
        .order_by("-competition_id", "number"),
        "next_fixtures": scores.with_live_scores(fixtures.pending()[:FIXTURES_SHOWN]),
        "honours": entries.filter(final_rank__lte=3)
        .select_related("competition")
        .order_by("final_rank", "-pk"),
        "past_titles": club.past_titles.filter(competition__in=may_find.all(user)).select_related(
            "competition"
        ),
        "origins": club.origins.filter(kind=Merger.Kind.UNION).prefetch_related("clubs"),
        "findable": findable.filter(mergers__into=club),
        "unions": club.mergers.filter(kind=Merger.Kind.UNION, into__in=findable),
        "rivalries": rivalries.rivalries(club, Fixture.objects.of_teams(entries)),
        "applications": club.applications.select_related("user", "claim") if runs_it else (),
        "has_applied": user and club.applications.filter(user=user).exists(),
        "captains": sum(member.is_captain for member in members),
        "results": played[:FIXTURES_SHOWN],
        "sees_unlisted": me or (user and entries.filter(competition__listed=False).exists()),
    }
    return render(request, "leagues/clubs/club.html", context)


def register(request: UserRequest) -> HttpResponse:
    def save(form: ClubForm) -> object:
        NEW_CLUBS.spend(request)
        club = clubs.register(form.instance, request.user)
        messages.success(request, _("%(club)s is registered.") % {"club": club})
        return next_page(request) or club

    # Many keep the colours that they are offered, so neighbours are offered different ones.
    main, second = clubs.STRIPS[request.user.pk % len(clubs.STRIPS)]
    return form_page(
        request,
        ClubForm(posted(request), initial={"main_colour": main, "second_colour": second}),
        save,
        title=_("Register a club"),
        lead=_("You will be its captain."),
        submit=_("Register the club"),
    )


def edit(request: UserRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    has_history = history_of(club).filter(competition__in=may_organise.all(request.user)).exists()

    def save(form: ClubForm) -> Club:
        fields, is_a_correction = form.edited() - {"correction"}, "correction" in request.POST
        return clubs.update(form.instance, request.user, fields, is_a_correction=is_a_correction)

    return form_page(
        request,
        (ClubWithHistoryForm if has_history else ClubForm)(posted(request), instance=club),
        save,
        title=_("Edit the club"),
        lead=_("Finished seasons keep the name and the crest that it had then."),
        about=club,
    )


def set_home(request: UserRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)

    def save(form: HomeForm) -> object:
        rooms.set_home(club, request.user, form.described())
        return next_page(request) or club

    form = HomeForm(posted(request), club, request.user)
    title = _("Home evening and room")
    return form_page(request, form, save, "leagues/clubs/home.html", title=title, about=club)


@action
def renew_invitation(request: UserRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    clubs.renew_invitation(club, request.user)
    messages.success(request, _("The old link no longer works."))
    return redirect(club)


def change_crest(request: UserRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)

    def save(form: CrestForm) -> Club:
        UPLOADS.spend(request)
        crests.replace(club, request.user, form.cleaned_data["picture"])
        return club

    return form_page(
        request,
        CrestForm(posted(request), request.FILES or None),
        save,
        title=_("Change the crest"),
        lead=_("To go back to the crest drawn from your colours, save without choosing a picture."),
        about=club,
    )


@require_safe
@cache_control(public=True, max_age=365 * 24 * 3600)
def crest(request: HttpRequest, slug: str) -> HttpResponse:
    """Pages add the file's name to this address. A finished season's may be an older one."""
    club = get_object_or_404(Club, slug=slug)
    older = club.entries.filter(crest=request.GET.get("file")).values_list("crest", flat=True)
    if not (name := older.first() or club.crest.name):
        raise Http404
    try:
        with club.crest.storage.open(name) as picture:
            return HttpResponse(picture.read(), content_type="image/png")
    except FileNotFoundError:
        raise Http404 from None


@action
def retire(request: UserRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    if clubs.retire(club, request.user):
        return redirect("leagues:clubs")
    messages.info(request, _("This club has a history, so it is archived and not deleted."))
    return redirect(club)


@action
def restore(request: UserRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    clubs.restore(club, request.user)
    return redirect(club)
