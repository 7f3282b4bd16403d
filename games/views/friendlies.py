from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from canonniers_site.core import qr_codes
from canonniers_site.core.views import action, form_page, posted, valid
from games.forms import BotForm, FriendlyForm, OneDeviceForm, PracticeForm, SitForm
from games.models import Game
from games.services import friendlies, one_device, tutorial
from games.views.limits import NEW_TABLES
from games.views.lookups import game_at
from games.views.visitors import GUEST_NAME, device_of, seat_for, visitor_of


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    return render(request, "games/play.html", {"games": friendlies.games_of(visitor_of(request))})


def practise(request: HttpRequest) -> HttpResponse:
    def save(form: PracticeForm) -> Game:
        NEW_TABLES.spend(request)
        return friendlies.practise(seat_for(request), **form.cleaned_data)

    form = PracticeForm(posted(request))
    return form_page(request, form, save, title=_("Against robots"), submit=_("Play"))


def invite(request: HttpRequest) -> HttpResponse:
    def save(form: FriendlyForm) -> Game:
        NEW_TABLES.spend(request)
        host = seat_for(request, form.cleaned_data.pop("name", ""))
        return friendlies.invite(host, **form.cleaned_data)

    initial = {"name": request.session.get(GUEST_NAME)}
    if "over-days" in request.GET:
        initial["turn_seconds"] = "7d"
    form = FriendlyForm(posted(request), initial=initial)
    if request.user.is_authenticated:
        del form.fields["name"]
    else:
        del form.fields["is_rated"]
    return form_page(
        request,
        form,
        save,
        title=_("With friends"),
        lead=_("You get a link to send them. Robots can take the seats that are left."),
        submit=_("Open the table"),
    )


def on_one_device(request: HttpRequest) -> HttpResponse:
    def save(form: OneDeviceForm) -> Game:
        NEW_TABLES.spend(request)
        given = form.cleaned_data
        me = seat_for(request, given.get("name", ""))
        return one_device.start(me, given["rival"], device_of(request), given["options"])

    form = OneDeviceForm(posted(request), initial={"name": request.session.get(GUEST_NAME)})
    if request.user.is_authenticated:
        del form.fields["name"]
    lead = _("Pass it to each other. The hands are hidden between turns.")
    return form_page(request, form, save, title=_("Two on one device"), lead=lead, submit=_("Play"))


@action
def guided_match(request: HttpRequest) -> HttpResponse:
    NEW_TABLES.spend(request)
    return redirect(tutorial.start(seat_for(request)))


@action
def sit(request: HttpRequest, key: str) -> HttpResponse:
    game, asked = game_at(key), valid(SitForm(request.POST))
    me = seat_for(request, asked["name"])
    friendlies.sit(game, visitor_of(request), me, asked["number"])
    return redirect(game)


@action
def stand(request: HttpRequest, key: str) -> HttpResponse:
    friendlies.stand(game_at(key), visitor_of(request))
    return redirect("games:play")


@action
def place_bot(request: HttpRequest, key: str) -> HttpResponse:
    game = game_at(key)
    asked = valid(BotForm(request.POST))
    friendlies.place_bot(game, visitor_of(request), **asked)
    if not asked["level"]:
        messages.success(request, _("The seat is free again."))
    return redirect(game)


@action
def rematch(request: HttpRequest, key: str) -> HttpResponse:
    game = game_at(key)
    NEW_TABLES.spend(request)
    return redirect(friendlies.rematch(game, visitor_of(request), seat_for(request)))


@require_safe
def qr_code(request: HttpRequest, key: str) -> HttpResponse:
    return qr_codes.picture(request, game_at(key).get_absolute_url())
