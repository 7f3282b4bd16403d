from canonniers_site.core.limits import Limit

NEW_TABLES = Limit("tables", times=30, minutes=10)
ADVICE = Limit("advice", times=200, minutes=10)
