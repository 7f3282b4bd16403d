"""Taking a competition elsewhere: files, paper, and frames in a club's own site."""

from datetime import tzinfo

from csp.decorators import csp_replace
from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import user_of
from canonniers_site.core.views import live_page
from leagues.common import scores
from leagues.common.downloads import download
from leagues.common.homes import room_of
from leagues.common.log import read_by
from leagues.common.lookups import competition_at, fixture_at, own_federation
from leagues.competitions.views.standings import stage_context
from leagues.competitions.views.tabs import tab_page
from leagues.fixtures.services import lobby
from leagues.models import LogLine
from leagues.publishing.services import exports
from leagues.publishing.services.exports import EXPORTS
from leagues.stages.formats import Format
from leagues.wording.labels import EMBEDS, EXPORT_NAMES

FIXTURES_EMBEDDED = 10
MOST_PRINTED = 2000


@require_safe
def share(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)

    def frame(what: str, title: object) -> str:
        query = {"lang": translation.get_language()}
        url = request.build_absolute_uri(reverse("leagues:embed", args=[slug, what], query=query))
        tag = '<iframe src="{}" title="{}" width="100%" height="520"></iframe>'
        return "".join(format_html(tag, url, title))  # as plain text, for the page to escape

    return tab_page(
        request,
        competition,
        "share",
        exports=EXPORT_NAMES,
        frames=[(what, title, frame(what, title)) for what, title in EMBEDS.items()],
        feed=request.build_absolute_uri(reverse("leagues:calendar", args=[slug])),
    )


@require_safe
def export(request: HttpRequest, slug: str, what: str, extension: str) -> HttpResponse:
    competition, (columns, records) = competition_at(slug), EXPORTS[what]
    name = f"{slug}-{what}.{extension}"
    return download(request, name, EXPORT_NAMES[what], columns, lambda: records(competition))


@require_safe
def export_log(request: HttpRequest, slug: str, extension: str) -> HttpResponse:
    competition = competition_at(slug)
    return _log(request, f"{slug}-log.{extension}", competition.log.all(), competition.zone)


@require_safe
def export_federation_log(request: HttpRequest, slug: str, extension: str) -> HttpResponse:
    """With those of all its competitions."""
    federation = own_federation(request, slug)
    lines = LogLine.objects.filter(Q(federation=federation) | Q(competition__federation=federation))
    return _log(request, f"{slug}-log.{extension}", lines, timezone.get_current_timezone())


def _log(request: HttpRequest, name: str, lines: QuerySet[LogLine], zone: tzinfo) -> HttpResponse:
    shown = read_by(user_of(request), lines)
    with timezone.override(zone):
        response = download(request, name, _("Log"), exports.LOG, lambda: exports.log(shown))
    patch_cache_control(response, private=True)
    return response


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]
def embed(request: HttpRequest, slug: str, what: str) -> HttpResponse:
    """The only pages that may be framed. They hold no form, and nothing of the viewer's."""
    if what not in EMBEDS:
        raise Http404
    competition = competition_at(slug)
    winners = competition.entries.filter(final_rank=1)
    context: dict[str, object] = {"competition": competition, "winners": winners}
    if what == "fixtures":
        fixtures = competition.fixtures.in_force().for_display()
        played = list(
            fixtures.exclude(result=None).order_by("-round__number", "-pk")[:FIXTURES_EMBEDDED]
        )
        context["fixtures"] = scores.with_live_scores(
            [*fixtures.pending()[:FIXTURES_EMBEDDED], *played]
        )
    else:
        context |= stage_context(Format(competition).first)
    asked = request.GET.get("lang")
    with translation.override(
        asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    ):
        return live_page(request, "leagues/embeds/embed.html", context)


@require_safe
def whole_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    competition = competition_at(slug)
    fixtures = (
        competition.fixtures.in_force().for_display().order_by("round__number", "starts_at", "pk")
    )
    context = {
        "competition": competition,
        "all_fixtures": fixtures[:MOST_PRINTED],
        "most": MOST_PRINTED,
    }
    return render(request, "leagues/print/calendar.html", context)


@require_safe
def match_sheet(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    fixture = fixture_at(slug, pk)
    context = {
        "fixture": fixture,
        "room": room_of(fixture),
        "squads": lobby.squads(fixture),
        "boards": range(1, fixture.table_count + 1) if fixture.table_count > 1 else (),
        "lines": range(1, 13),
    }
    return render(request, "leagues/print/match_sheet.html", context)
