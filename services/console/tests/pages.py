import re
from html.parser import HTMLParser


def fields_of(page):
    fields, parser = {}, HTMLParser()
    parser.handle_starttag = lambda tag, pairs: (
        tag == "input" and fields.update({dict(pairs)["name"]: dict(pairs).get("value")})
    )
    parser.feed(page.text)
    return fields


def submit(console, action, **fields):
    [csrf] = set(re.findall(r'name="csrf" value="([^"]+)"', console.get("/account").text))
    return console.post(action, data={"csrf": csrf} | fields, headers={"X-Console": "script"})
