"""Reading and sending a page's forms as a browser would."""

from html.parser import HTMLParser

from django.test import Client


def browser_of(user=None, **options):
    client = Client(**options)
    if user:
        client.force_login(user)
    return client


class Form:
    def __init__(self, action):
        self.action, self.fields, self.buttons, self.kinds = action, {}, [], {}

    def data(self, **changes):
        return self.fields | changes


class _Forms(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.select, self.textarea = url, [], None, None, None

    def handle_starttag(self, tag, attributes):
        got = dict(attributes)
        name, value = got.get("name"), got.get("value") or ""
        is_a_field = tag in {"input", "select", "textarea"} and got.get("type") != "file"
        if self.form and name and is_a_field and "disabled" not in got:
            self.form.kinds[name] = got.get("type", "text") if tag == "input" else tag
        if tag == "form" and got.get("method") == "post":
            self.form = Form(got.get("action") or self.url)
            self.forms.append(self.form)
        elif self.form is None or "disabled" in got:
            return
        elif tag == "button" and got.get("type") != "button":
            self.form.buttons.append({name: value} if name else {})
        elif tag == "input" and got.get("type") in {"checkbox", "radio"}:
            if "checked" in got:
                self.form.fields.setdefault(name, []).append(value or "on")
        elif tag == "input" and name and got.get("type") != "file":
            self.form.fields.setdefault(name, []).append(value)
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in got or self.select not in self.form.fields:
                self.form.fields[self.select] = [value]
        elif tag == "textarea":
            self.textarea, self.form.fields[name] = name, [""]

    def handle_data(self, data):
        if self.textarea:
            self.form.fields[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.textarea = None
        self.select = None if tag == "select" else self.select
        self.form = None if tag == "form" else self.form


def forms_in(response):
    parser = _Forms(response.request["PATH_INFO"])
    parser.feed(response.text)
    return [each for each in parser.forms if "setlang" not in each.action]


def open_form(client, url):
    return forms_in(client.get(url))[0]


def preview(client, url, data=None):
    response = client.post(url, data or {})
    assert response.context["preview"], response.context["form"].errors
    return response


def confirm(client, url, data=None):
    """Ask for the preview of a change, and accept it."""
    digest = preview(client, url, data).context["answers"]
    response = client.post(url, (data or {}) | {"previewed": digest})
    assert response.status_code == 302
    return response
