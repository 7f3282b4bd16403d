from canonniers_site.core.limits import Limit

INVITATIONS = Limit("invitations", times=100, minutes=60)
UPLOADS = Limit("uploads", times=30, minutes=60)
MESSAGES = Limit("messages", times=20, minutes=10)
NEW_CLUBS = Limit("clubs", times=50, minutes=24 * 60)
NEW_COMPETITIONS = Limit("competitions", times=50, minutes=24 * 60)
PLANS = Limit("plans", times=30, minutes=60)
NEWS = Limit("news", times=20, minutes=24 * 60)
CHALLENGES = Limit("challenges", times=60, minutes=24 * 60)
# A whole hall may have one address.
ENTRIES_BY_NAME = Limit("entries", times=400, minutes=60, by_address=True)
