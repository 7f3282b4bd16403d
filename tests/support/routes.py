from django.urls import URLResolver, get_resolver


def routes(patterns=None, namespace="", parameters=()):
    """The namespace, name and parameters of each."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        names = (*parameters, *each.pattern.regex.groupindex)
        if not isinstance(each, URLResolver):
            yield namespace, each.name, names
        elif not str(each.pattern).startswith("accounts/"):  # allauth has its own tests
            yield from routes(each.url_patterns, each.namespace or namespace, names)
