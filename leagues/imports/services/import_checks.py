"""What would stop a plan from being saved. The preview and the save both ask here."""

from collections import defaultdict

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from leagues.clubs.services import clubs, members
from leagues.clubs.services.owners import Owner
from leagues.imports.services.import_plan import Plan
from leagues.models import Competition
from leagues.models.options import MOST_TEAMS
from leagues.register.services import licences
from leagues.rules.names import name_key
from leagues.stages.formats import Format

MOST_IMPORTED_TEAMS = 4 * MOST_TEAMS


def check(competition: Competition, plan: Plan) -> None:
    if competition.is_for_people and (plan.new_clubs or plan.reading.memberships):
        raise ValidationError(_("This competition is for players, not for clubs."))
    _refuse_what_the_draw_lacks(competition, plan)
    if len(plan.entries) + len(plan.new_clubs) > MOST_IMPORTED_TEAMS:
        raise ValidationError(
            _("The file has more than the limit of %(limit)s clubs.")
            % {"limit": MOST_IMPORTED_TEAMS}
        )
    if plan.new_clubs:
        owner = Owner.of(competition)
        unknown = plan.new_clubs.keys() - owner.typed_clubs().values_list("name_key", flat=True)
        clubs.require_room(owner, len(unknown))
    plan.warnings += licences.check(competition, plan.reading.memberships)
    for key, players in players_by_club(plan).items():
        if key in plan.entries:
            members.imported_newcomers(plan.entries[key], players)


def players_by_club(plan: Plan) -> dict[str, dict[str, str]]:
    """Both by the keys of their names."""
    names: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for club, _town, player, _licence in plan.reading.memberships:
        if player:
            names[name_key(club)].setdefault(name_key(player), player)
    return names


def _refuse_what_the_draw_lacks(competition: Competition, plan: Plan) -> None:
    drawn_here = competition.pk and competition.stages.filter(number=1, imported=False).exists()
    if plan.new_clubs and drawn_here:
        name, _town = next(iter(plan.new_clubs.values()))
        raise ValidationError(_("%(club)s is not in the draw.") % {"club": name})
    if plan.added and (drawn_here or not Format(competition).first.can_be_imported):
        raise ValidationError(
            _("Row %(row)s is not one of the drawn fixtures. Are home and away swapped?")
            % {"row": plan.added[0].match.place.row}
        )
