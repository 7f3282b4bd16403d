from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from canonniers_site.accounts.http import UserRequest
from canonniers_site.core.memory import holding_many_objects
from canonniers_site.core.views import form_page, is_htmx, live_page, posted
from canonniers_site.jobs.queue import progress_of
from leagues.common.limits import NEW_COMPETITIONS, UPLOADS
from leagues.common.lookups import own_competition
from leagues.common.permissions import may_go_on_with_import
from leagues.imports.forms import LayoutForm, MergesForm, QuestionsForm, SheetsForm, UploadForm
from leagues.imports.services import uploads
from leagues.models import Upload
from leagues.stages.formats import Format


def choose_file(request: UserRequest, slug: str = "") -> HttpResponse:
    competition = own_competition(request, slug) if slug else None

    def save(form: UploadForm) -> Upload:
        UPLOADS.spend(request)
        if competition is None:
            NEW_COMPETITIONS.spend(request)
        data = form.cleaned_data
        new = {name: data[name] for name in ("name", "listed") if name in data}
        return uploads.receive(request.user, data["data"], competition, **new)

    initial = {"name": request.GET.get("name", "")}
    form = UploadForm(posted(request), request.FILES or None, initial=initial)
    if competition:
        del form.fields["name"], form.fields["listed"]
    return form_page(
        request,
        form,
        save,
        title=_("Import a spreadsheet"),
        lead=_(
            "Fixtures and results, as your league or your club keeps them; or clubs and players, "
            "headed Club, Town, Player, Licence. You will check everything before it is saved."
        ),
        submit=_("Check the file"),
        about=competition,
    )


def upload(request: UserRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(may_go_on_with_import.all(request.user).defer("data"), pk=pk)
    if upload.status == Upload.Status.SAVING:
        context = {"percent": progress_of("import", upload.pk)}
        return live_page(request, "leagues/imports/saving.html", context)
    if is_htmx(request):
        return HttpResponseClientRedirect(upload.get_absolute_url())
    if upload.status == Upload.Status.SAVED and uploads.made_several(upload):
        messages.success(request, _("The file is imported, with a competition for each division."))
        return redirect(reverse("leagues:competitions", query={"q": upload.name[:30]}))
    if upload.status == Upload.Status.SAVED and upload.competition:
        messages.success(request, _("The file is imported."))
        if Format(upload.competition).first.lacks_fixtures:
            url = reverse("leagues:draw_the_rest", args=[upload.competition.slug])
            words = _("Some of the season's matches are missing."), _("Draw the rest of the season")
            messages.info(request, format_html('{1} <a href="{0}">{2}</a>', url, *words))
        return redirect(upload.competition)
    return _check(request, upload)


@holding_many_objects()
def _check(request: UserRequest, upload: Upload) -> HttpResponse:
    draft = uploads.understand(upload)
    try:
        return _ask(request, upload, draft)
    finally:
        # Forms refer to themselves, and would keep every row alive until a full collection.
        vars(draft).clear()


def _ask(request: UserRequest, upload: Upload, draft: uploads.Draft) -> HttpResponse:
    pressed = request.POST.get("press")
    layout = LayoutForm(request.POST if pressed == "layout" else None, draft)
    answers = request.POST if pressed in {"sheets", "answers", "merges", "save"} else None
    merges, sheets = MergesForm(answers, draft, upload), SheetsForm(answers, draft, upload)
    questions = QuestionsForm(answers, draft)
    other_sheets = sheets.is_valid() and sheets.has_changed()
    other_answers = questions.answers() if questions.is_valid() else {}
    other_merges = False
    if other_sheets:
        upload.left_out, upload.layout = sheets.left_out(), None
        upload.merges, upload.answers = {}, {}
    elif layout.is_valid():
        upload.layout, upload.merges, upload.answers = layout.cleaned_data, {}, {}
    elif merges.is_valid() and questions.is_valid() and not sheets.errors:
        other_merges = merges.merges() != upload.merges
        upload.merges, upload.answers = merges.merges(), upload.answers | other_answers
    else:
        forms = {"sheets": sheets, "layout": layout, "merges": merges, "questions": questions}
        try:
            preview = (
                draft.plan
                and not draft.reading.open_questions
                and uploads.consequences_of(upload, draft.plan)
            )
        except ValidationError as error:
            preview, draft.plan, draft.problems = None, None, error.messages
        clashes = uploads.clashes_in(upload, draft.plan) if draft.plan else []
        return render(
            request,
            "leagues/imports/check.html",
            {"upload": upload, "draft": draft, "preview": preview, "clashes": clashes, **forms},
        )
    upload.problems = []
    upload.save(update_fields=["left_out", "layout", "merges", "answers", "problems"])
    if pressed == "save" and (other_sheets or other_answers):
        messages.info(request, _("The file is read again. Check what was understood, then import."))
    elif pressed == "save" and not draft.reading.open_questions:
        # Merges that are given with the confirmation make another plan, as the organiser knows.
        _confirm(request, upload, draft, "" if other_merges else request.POST.get("previewed", ""))
    return redirect(upload)


def _confirm(request: UserRequest, upload: Upload, draft: uploads.Draft, previewed: str) -> None:
    try:
        for _further in draft.reading.divisions[1:]:
            NEW_COMPETITIONS.spend(request)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    else:
        uploads.confirm(upload, request.user, previewed)
