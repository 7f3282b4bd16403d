from django.urls import include, path, re_path

from canonniers_site.core.urls import Route, public
from leagues.register.views import mergers, people

of_a_person = [
    *public(path("", people.person, name="person")),
    path("licence/", people.set_licence, name="set_licence"),
    path("apart/", people.tell_apart, name="tell_apart"),
    path("merge/", mergers.merge_people, name="merge_people"),
    path("transfer/", people.transfer, name="transfer"),
    path("transfers/<int:number>/take-back/", people.take_back_transfer, name="take_back_transfer"),
    path("suspend/", people.suspend, name="suspend"),
    path("suspensions/<int:number>/lift/", people.lift, name="lift_suspension"),
]
in_a_federation: list[Route] = [
    path("people/", people.register, name="people"),
    re_path(r"^people\.(?P<extension>csv|xlsx)$", people.export, name="export_people"),
    path("people/<int:pk>/", include(of_a_person)),
    path("mergers/", mergers.clubs, name="mergers"),
    path("mergers/new/", mergers.merge_clubs, name="merge_clubs"),
    path("mergers/union/", mergers.join_clubs, name="join_clubs"),
    path("mergers/<int:pk>/undo/", mergers.undo, name="undo_merger"),
]
urlpatterns = [path("federations/<slug:slug>/", include(in_a_federation))]
