from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, posted
from leagues.common.lookups import competition_at, own_competition
from leagues.common.permissions import owns
from leagues.desk.forms.history import EarlierSeasonForm, PastWinnersForm
from leagues.desk.services import earlier_seasons
from leagues.register.views.previews import describe_twins, merger_form_page


def link_earlier(request: UserRequest, slug: str) -> HttpResponse:
    owns.require(request.user, competition := competition_at(slug))

    def link(form: EarlierSeasonForm) -> list[str]:
        earlier = competition_at(form.cleaned_data["earlier"].slug)
        return describe_twins(earlier_seasons.link(earlier, competition_at(slug), request.user))

    return merger_form_page(
        request,
        EarlierSeasonForm(posted(request), earlier_seasons.candidates(competition, request.user)),
        link,
        reverse("leagues:history", args=[slug]),
        is_routine=True,
        title=_("Link an earlier season"),
        lead=_("Import its results first, from the list of competitions. It goes before %(name)s.")
        % {"name": competition.seasons()[0]},
        about=competition,
    )


@action
def unlink(request: UserRequest, slug: str) -> HttpResponse:
    earlier_seasons.unlink(competition_at(slug), request.user)
    return redirect("leagues:history", slug)


def past_winners(request: UserRequest, slug: str) -> HttpResponse:
    competition = own_competition(request, slug)

    def save(form: PastWinnersForm) -> str:
        earlier_seasons.set_past_winners(competition, request.user, form.cleaned_data["winners"])
        return reverse("leagues:history", args=[slug])

    typed = "\n".join(map(str, earlier_seasons.past_winners(competition)))
    return form_page(
        request,
        PastWinnersForm(posted(request), initial={"winners": typed}),
        save,
        title=_("Type in older winners"),
        lead=_("For seasons whose results are lost. A club of the same name gets the title."),
        about=competition,
    )
