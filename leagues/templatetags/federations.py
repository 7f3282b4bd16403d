from django import template
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from canonniers_site.accounts.models import User
from leagues.common.permissions import may_run_federation
from leagues.models import Announcement, Competition, Federation

register = template.Library()

LATEST = 3
# A picture would be loaded from another site.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


@register.filter
def markdown(text: str) -> SafeString:
    """An organiser's text. Its headings rank below the page's own."""
    tokens = _markdown.parse(text)
    for token in (each for block in tokens for each in (block, *(block.children or ()))):
        if token.type.startswith("heading_"):
            token.tag = "h3"
        elif token.type == "link_open":
            token.attrSet("rel", "nofollow ugc")
    html: str = _markdown.renderer.render(tokens, _markdown.options, {})
    return mark_safe(html)


@register.simple_tag
def latest_news(owner: Federation | Competition) -> list[Announcement]:
    return list(owner.news.filter(is_public=True)[:LATEST])


@register.filter
def is_run_by(federation: Federation, user: User) -> bool:
    return user.is_authenticated and may_run_federation(user, federation)
