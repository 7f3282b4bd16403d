"""A calendar that fits the teams: their dates, the planner's job, its preview, publishing it."""
