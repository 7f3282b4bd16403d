from django.urls import path

from leagues.planning.views import plans, team_dates

urlpatterns = [
    path("competitions/<slug:slug>/plan/", plans.start, name="start_plan"),
    path("competitions/<slug:slug>/plan/ask/", team_dates.ask_the_captains, name="ask_for_dates"),
    path(
        "competitions/<slug:slug>/teams/<int:pk>/dates/", team_dates.mark_dates, name="team_dates"
    ),
    path("plans/<int:pk>/", plans.plan, name="plan"),
    path("plans/<int:pk>/publish/", plans.publish, name="publish_plan"),
]
