"""A federation's register of people. It holds no name: those stay with the clubs' members."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from leagues.models.clubs import Member
from leagues.models.entries import Entry
from leagues.models.federations import Federation
from leagues.models.options import PLAUSIBLE_DATE, between
from leagues.spreadsheets.columns import LONGEST_LICENCE


class Person(models.Model):
    federation = models.ForeignKey(Federation, models.CASCADE, related_name="people")
    licence = models.CharField(_("licence number"), max_length=LONGEST_LICENCE, blank=True)
    is_told_apart = models.BooleanField(default=False, help_text="From others of the same name.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["federation", "licence"], condition=~Q(licence=""), name="each_licence_once"
            )
        ]

    def __str__(self) -> str:
        return str(Member.objects.filter(registrations__person=self).order_by("pk").last() or "–")

    def get_absolute_url(self) -> str:
        return reverse("leagues:person", args=[self.federation.slug, self.pk])


class Registration(models.Model):
    """Which person a club's member is. The federation is repeated, to refuse a double."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="registrations")
    member = models.ForeignKey(Member, models.CASCADE, related_name="registrations")
    federation = models.ForeignKey(Federation, models.CASCADE, related_name="registrations")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["member", "federation"], name="one_person_a_member")
        ]

    def __str__(self) -> str:
        return f"{self.member}, {self.member.club}"


class Transfer(models.Model):
    origin = models.ForeignKey(Registration, models.CASCADE, related_name="departures")
    destination = models.ForeignKey(Registration, models.CASCADE, related_name="arrivals")
    day = models.DateField(help_text="The first for the new club.")
    is_made = models.BooleanField(default=False, help_text="The rosters have followed.")
    # What it changed, so that taking it back changes no more.
    teams_left = models.ManyToManyField(Entry, related_name="departures")
    teams_joined = models.ManyToManyField(Entry, related_name="+")
    added_the_member = models.BooleanField(default=False)
    merger = models.ForeignKey("leagues.Merger", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["day", "pk"]
        constraints = [
            models.CheckConstraint(condition=~Q(origin=F("destination")), name="a_transfer_moves")
        ]

    def __str__(self) -> str:
        return f"{self.origin.member.club} → {self.destination.member.club}"


class Suspension(models.Model):
    registration = models.ForeignKey(Registration, models.CASCADE, related_name="suspensions")
    starts_at = models.DateTimeField()
    teams = models.ManyToManyField(
        Entry, related_name="suspensions", help_text="Any that they have been in since."
    )
    matches = models.PositiveSmallIntegerField(
        _("for this many matches"), null=True, blank=True, validators=between(1, 99)
    )
    last_day = models.DateField(
        _("or until this day, included"), null=True, blank=True, validators=PLAUSIBLE_DATE
    )
    reason = models.CharField(
        _("reason"), max_length=200, blank=True, help_text=_("Only the officers read it.")
    )

    class Meta:
        ordering = ["starts_at", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(matches=None) ^ Q(last_day=None), name="a_suspension_has_one_end"
            )
        ]

    def __str__(self) -> str:
        return f"Suspension of {self.registration}"
