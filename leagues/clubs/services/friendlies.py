"""A friendly between clubs is seen by them alone, and has no rosters, until a time is agreed."""

from canonniers_site.notifications.models import Notice
from canonniers_site.notifications.services import remove
from leagues.clubs.services import rosters
from leagues.models import Competition


def confirm(friendly: Competition) -> None:
    if not friendly.listed:
        friendly.listed = True
        friendly.save(update_fields=["listed"])
        for team in friendly.entries.all():
            rosters.fill(team)


def forget(friendly: Competition) -> None:
    """One that was never agreed leaves no trace."""
    remove(Notice.objects.filter(url__startswith=friendly.get_absolute_url()))
    friendly.stages.all().delete()
    Competition.objects.filter(pk=friendly.pk).delete()
