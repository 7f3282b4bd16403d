from django.db import models
from django.utils.translation import gettext_lazy as _

from leagues.models.options import between


class Room(models.Model):
    name = models.CharField(_("name of the room"), max_length=80)
    address = models.CharField(_("its address"), max_length=200, blank=True)
    matches_a_night = models.PositiveSmallIntegerField(
        _("matches that it holds on one day"), default=1, validators=between(1, 50)
    )
    described_by = models.ForeignKey(
        "leagues.Club",
        models.SET_NULL,
        null=True,
        related_name="own_rooms",
        help_text="Other clubs can play in it, but not change it.",
    )

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(matches_a_night__gt=0), name="a_room_has_room"
            )
        ]

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.name, self.address)))
