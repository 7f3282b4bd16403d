from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from canonniers_site.core.views import action, is_htmx, live_page, number_in
from canonniers_site.jobs.queue import progress_of
from games.models import Review
from games.presentation.review import page_of
from games.services import reviews
from games.views.limits import NEW_TABLES, REVIEWS
from games.views.lookups import explains_a_closed_deal, finished_table_at
from games.views.visitors import seat_for, visitor_of


@require_safe
@explains_a_closed_deal
def review(request: HttpRequest, key: str) -> HttpResponse:
    game, seats = finished_table_at(request, key)
    asked = Review.objects.filter(game=game).first()
    if asked is None:
        try:
            REVIEWS.spend(request)
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
            return redirect("games:report", key)
        asked = reviews.ask_for(game)
    if asked.chances is None:
        context = {"game": game, "percent": progress_of("review", asked.pk)}
        return live_page(request, "games/review/working.html", context)
    if is_htmx(request):
        return HttpResponseClientRefresh()
    me, chosen = visitor_of(request).seat_among(seats), number_in(request, "seat")
    seat = min(seats, key=lambda each: (each.number != chosen, each != me, bool(each.bot)))
    page = page_of(game, asked, seats, seat)
    return render(
        request, "games/review/review.html", {"game": game, "seats": seats, "review": page}
    )


@action
def try_again(request: HttpRequest, key: str) -> HttpResponse:
    game, _seats = finished_table_at(request, key)
    NEW_TABLES.spend(request)
    return redirect(reviews.try_again(game, number_in(request, "move") or 0, seat_for(request)))
