from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.views import form_page, is_htmx, live_page, posted
from leagues.forms.uploads import LayoutForm, MergesForm, UploadForm
from leagues.models import Upload
from leagues.services import uploads
from leagues.views.limits import UPLOADS
from leagues.views.lookups import own_competition


@login_required
def choose_file(request: UserRequest, slug: str = "") -> HttpResponse:
    competition = own_competition(request, slug) if slug else None

    def save(form: UploadForm) -> Upload:
        UPLOADS.spend(request)
        data = form.cleaned_data
        return uploads.receive(request.user, data["data"], competition, data.get("name", ""))

    form = UploadForm(posted(request), request.FILES or None)
    if competition:
        del form.fields["name"]
    return form_page(
        request,
        form,
        save,
        title=_("Import a spreadsheet"),
        lead=_(
            "Fixtures and results, with headings such as Date, Home, Score, Away; or clubs and "
            "players, headed Club, Town, Player. You will check everything before it is saved."
        ),
        submit=_("Check the file"),
        about=competition,
    )


@login_required
def upload(request: UserRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(request.user.uploads.defer("data"), pk=pk)
    if upload.status == Upload.Status.SAVING:
        context = {"percent": uploads.progress_of(upload)}
        return live_page(request, "leagues/imports/saving.html", context)
    if is_htmx(request):
        return HttpResponseClientRedirect(upload.get_absolute_url())
    if upload.status == Upload.Status.SAVED and upload.competition:
        messages.success(request, _("The file is imported."))
        return redirect(upload.competition)
    return _check(request, upload)


def _check(request: UserRequest, upload: Upload) -> HttpResponse:
    draft, pressed = uploads.understand(upload), request.POST.get("press")
    layout = LayoutForm(request.POST if pressed == "layout" else None, draft)
    merges = MergesForm(request.POST if pressed in {"merges", "save"} else None, draft, upload)
    if layout.is_valid():
        upload.layout, upload.merges, upload.problems = layout.cleaned_data, {}, []
    elif merges.is_valid():
        upload.merges, upload.problems = merges.merges(), []
    else:
        context = {"upload": upload, "draft": draft, "layout": layout, "merges": merges}
        return render(request, "leagues/imports/check.html", context)
    upload.save(update_fields=["layout", "merges", "problems"])
    if pressed == "save":
        uploads.confirm(upload, request.user)
    return redirect(upload)
