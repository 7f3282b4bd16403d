from django.core.paginator import Paginator
from django.db.models import F, Q
from django.db.models.lookups import LessThan
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import user_of
from canonniers_site.accounts.models import User
from games.models import Block
from leagues.clubs.services import careers
from leagues.common.permissions import may_find, may_see_member
from leagues.models import Club, Entry, Member, Rating
from leagues.models.ratings import MATCHES_TO_BE_RANKED
from leagues.rules.names import tidy

LEADERS, MATCHES = 50, 20


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    settled_first = LessThan(F("matches"), MATCHES_TO_BE_RANKED)
    ratings = Rating.objects.defer("history").order_by(settled_first, "-points", "pk")
    context = {
        "players": ratings.filter(user__is_active=True).select_related("user")[:LEADERS],
        "clubs": ratings.filter(club__in=Club.objects.in_directory()).select_related("club")[
            :LEADERS
        ],
        "needed": MATCHES_TO_BE_RANKED,
    }
    return render(request, "leagues/ratings/leaderboard.html", context)


@require_safe
def player(request: HttpRequest, username: str) -> HttpResponse:
    player = get_object_or_404(User, username=tidy(username), is_active=True, code="")
    clubs = Club.objects.filter(members__user=player, members__left_at=None)
    podiums = Entry.objects.filter(roster__user=player, final_rank__lte=3)
    shown = podiums.filter(competition__in=may_find.all(user_of(request)))
    honours = shown.select_related("competition").order_by("final_rank", "-pk")
    context = {"player": player, "career": careers.of(player), "clubs": clubs, "honours": honours}
    context["is_blocked"] = Block.objects.filter(by=user_of(request), user=player).exists()
    own = Q(user=player) | Q(registrations__person__registrations__member__user=player)
    records = set(may_see_member.among(user_of(request), Member.objects.filter(own)))
    matches = careers.matches_of(records, user_of(request))
    context["page"] = Paginator(matches, MATCHES).get_page(request.GET.get("page"))
    return render(request, "leagues/ratings/player.html", context)
