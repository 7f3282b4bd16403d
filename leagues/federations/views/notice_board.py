"""Each of these pages is a federation's or a competition's, as `find` says."""

from collections.abc import Callable

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.accounts.http import UserRequest, user_of
from canonniers_site.accounts.permissions import require
from canonniers_site.core.views import action, form_page, posted
from leagues.common.limits import NEWS
from leagues.common.permissions import may_read_news
from leagues.federations.forms import ClosedPeriodForm, NewsForm
from leagues.federations.services import notice_board
from leagues.federations.services.notice_board import Owner, may_run, url_of

Find = Callable[[str], Owner]
PER_PAGE = 20


@require_safe
def news(request: HttpRequest, slug: str, find: Find) -> HttpResponse:
    owner, user = find(slug), user_of(request)
    page = Paginator(may_read_news.among(user, owner.news.all()), PER_PAGE)
    context = {
        "owner": owner,
        "page": page.get_page(request.GET.get("page")),
        "runs_it": may_run(user, owner),
    }
    return render(request, "leagues/federations/news.html", context)


def write_news(request: UserRequest, slug: str, find: Find) -> HttpResponse:
    require(may_run(request.user, owner := find(slug)))

    def save(form: NewsForm) -> str:
        NEWS.spend(request)
        audience = form.cleaned_data["audience"]
        form.instance.is_public = audience != "captains"
        notice_board.post(owner, request.user, form.instance, tells_captains=audience != "page")
        return url_of(owner, "news")

    form, title = NewsForm(posted(request)), _("Write an announcement")
    return form_page(request, form, save, title=title, submit=_("Send"), about=owner)


@action
def delete_news(request: UserRequest, slug: str, pk: int, find: Find) -> HttpResponse:
    require(may_run(request.user, owner := find(slug)))
    for each in owner.news.filter(pk=pk):
        notice_board.take_down(each)
    return redirect(url_of(owner, "news"))


def closed_periods(request: UserRequest, slug: str, find: Find) -> HttpResponse:
    require(may_run(request.user, owner := find(slug)))

    def save(form: ClosedPeriodForm) -> str:
        notice_board.close(owner, request.user, form.instance)
        return request.path

    return form_page(
        request,
        ClosedPeriodForm(posted(request)),
        save,
        "leagues/federations/closed_periods.html",
        title=_("Closed periods"),
        lead=_("No draw or plan puts a match in them. Matches that have a date keep it."),
        submit=_("Add"),
        about=owner,
    )


@action
def delete_period(request: UserRequest, slug: str, pk: int, find: Find) -> HttpResponse:
    notice_board.reopen(owner := find(slug), request.user, pk)
    return redirect(url_of(owner, "closed_periods"))
