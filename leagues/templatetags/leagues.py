from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join, strip_tags
from django.utils.translation import get_language, pgettext_lazy

from canonniers_site.core.tags import day, when
from games.presentation.crests import SHIELD, Crest
from leagues.common.result_wording import in_words
from leagues.models import Club, Competition, Entry, Fixture
from leagues.stages.formats import Format
from leagues.stages.table_rows import TeamLabel
from leagues.standings.forecasts import Prospect
from leagues.wording.labels import ZONES

register = template.Library()

FORM_LETTERS = {
    "W": (pgettext_lazy("initial of won", "W"), pgettext_lazy("a match", "won")),
    "D": (pgettext_lazy("initial of drawn", "D"), pgettext_lazy("a match", "drawn")),
    "L": (pgettext_lazy("initial of lost", "L"), pgettext_lazy("a match", "lost")),
}


@register.filter
def crest(club: Club | TeamLabel) -> str:
    if not club.slug:
        return ""
    if club.crest:
        url = reverse("leagues:crest", args=[club.slug], query={"file": str(club.crest)})
        return format_html('<img class="crest" src="{}" alt="">', url)
    return format_html(
        '<svg class="crest" viewBox="0 0 36 40" aria-hidden="true"><path d="{0}" fill="{1}"/>'
        '<path d="{2}" fill="{3}"/><path d="{0}" fill="none" stroke="#1d1b16" stroke-width="2.5"/>'
        "</svg>",
        SHIELD,
        club.main_colour,
        Crest(club.crest_key, club.main_colour, club.second_colour).pattern,
        club.second_colour,
    )


def _label(team: Entry | TeamLabel) -> TeamLabel:
    return TeamLabel.of(team) if isinstance(team, Entry) else team


@register.filter
def team(team: Entry | TeamLabel) -> str:
    return _team(_label(team), linked=False)


@register.filter
def team_link(team: Entry | TeamLabel) -> str:
    return _team(_label(team), linked=True)


@lru_cache(4096)  # a league's page shows each of its teams several times
def _team(label: TeamLabel, *, linked: bool) -> str:
    if not label.slug:
        club = label.member_of and format_html(
            ' <small class="member-of">{}</small>', label.member_of
        )
        return format_html(
            '<span class="team team--person"><span>{}{}</span></span>', label.name, club
        )
    short = format_html('<span class="short-name" aria-hidden="true">{}</span>', label.short_name)
    inside = format_html(
        "{}{}<span>{}</span>", crest(label), label.short_name and short, label.name
    )
    if not linked:
        return format_html('<span class="team">{}</span>', inside)
    url = reverse("leagues:club", args=[label.slug])
    return format_html('<a class="team" href="{}">{}</a>', url, inside)


@register.filter
def in_a_sentence(fixture: Fixture) -> str:
    """For a chat."""
    if fixture.result:
        news = in_words(fixture, fixture.result)
    elif fixture.live_score:
        news = "{}, {}–{}.".format(fixture, *fixture.live_score)
    elif fixture.starts_at and fixture.status in {Fixture.Status.SCHEDULED, Fixture.Status.OPEN}:
        news = f"{fixture}, {strip_tags((when if fixture.time_known else day)(fixture.starts_at))}."
    else:
        news = f"{fixture} ({fixture.get_status_display()})."
    return f"{fixture.competition} · {news}"


@register.filter
def in_pages(rows: Iterable[Any], size: int) -> list[list[Any]]:
    """As few as will do, of even lengths."""
    listed = list(rows)
    length = ceil(len(listed) / ceil(len(listed) / size)) if listed else 1
    return [listed[start : start + length] for start in range(0, len(listed), length)]


@register.filter
def format_name(competition: Competition) -> str:
    return str(Format(competition).name)


@register.filter
def zone_name(zone: str) -> str:
    return str(ZONES[zone])


@register.filter
def form_letters(letters: list[str]) -> str:
    return _form_letters(tuple(letters), get_language())


@cache
def _form_letters(letters: tuple[str, ...], language: str) -> str:
    rows = ((letter, *FORM_LETTERS[letter]) for letter in letters)
    return format_html_join("", '<abbr class="is-{0}" title="{2}">{1}</abbr>', rows)


@register.simple_tag(takes_context=True)
def tab(context: Any, label: str, name: str, *args: object) -> str:
    url = reverse(name, args=args)
    current = format_html(' aria-current="{}"', "page") if url == context.request.path else ""
    return format_html('<a href="{}"{}>{}</a>', url, current, label)


@register.filter
def chance(prospect: Prospect, of: str) -> str:
    """An estimate never reads 0 or 100: only a certainty does."""
    if of not in prospect.possible:
        return "–"
    if prospect.certain == of or (prospect.certain, of) == ("title", "promotion"):
        return "✓"
    if prospect.chances is None:
        return "…"
    percent = round(100 * prospect.chances[of])
    return f"{'<1' if percent < 1 else '>99' if percent > 99 else percent}\u202f%"


@register.simple_tag
def rating_chart(history: list[int], label: str) -> str:
    low, high = min(history), max(history)
    if low == high:
        return ""
    spots = [
        (40 + 270 * index // (len(history) - 1), 90 - 80 * (points - low) // max(high - low, 1))
        for index, points in enumerate(history)
    ]
    return format_html(
        '<svg class="chart" viewBox="0 0 320 100" role="img" aria-label="{}">'
        '<text y="10">{}</text><text y="90">{}</text>'
        '<polyline points="{}" stroke="#1b7a3d"/></svg>',
        label,
        high,
        low,
        " ".join(f"{x},{y}" for x, y in spots),
    )


@register.filter
def going_up(competition: Competition) -> int:
    return Format(competition).going_up


@register.simple_tag(takes_context=True)
def include_between_results(context: Any, name: str) -> str:
    """For a part of a front page that a goal in a match under way does not change."""
    part = context.template.engine.get_template(name)
    return str(context["cache"].get(name, lambda: part.render(context), shows_goals=False))
