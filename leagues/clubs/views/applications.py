from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import action, form_page, posted
from leagues.clubs.forms import ApplicationForm
from leagues.clubs.services import applications
from leagues.common.limits import INVITATIONS
from leagues.common.lookups import club_at
from leagues.common.permissions import may_see_member
from leagues.models import Application, Club


def apply(request: UserRequest, slug: str) -> HttpResponse:
    club = club_at(request, slug)

    def save(form: ApplicationForm) -> Club:
        INVITATIONS.spend(request)
        applications.apply(club, request.user, **form.cleaned_data)
        return club

    if club.kind == Club.Kind.REGISTERED:
        title, lead = _("Ask to join"), _("A captain will accept or decline your request.")
    else:
        title, lead = _("Claim this club"), _("If its organiser agrees, you become its captain.")
    form = ApplicationForm(
        posted(request),
        may_see_member.among(request.user, club.members.current()),
        request.user.username,
    )
    return form_page(
        request, form, save, title=title, lead=lead, submit=_("Send the request"), about=club
    )


@action
def answer(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    application = get_object_or_404(Application, club__slug=slug, pk=pk)
    applications.answer(application, request.user, accept="accept" in request.POST)
    messages.success(request, _("%(person)s has been told.") % {"person": application.user})
    return redirect(application.club)
