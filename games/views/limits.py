from canonniers_site.core.limits import Limit

NEW_TABLES = Limit("tables", times=30, minutes=10)
ADVICE = Limit("advice", times=200, minutes=10)
REVIEWS = Limit("reviews", times=20, minutes=10)
CHALLENGES = Limit("match-challenges", times=30, minutes=24 * 60)
