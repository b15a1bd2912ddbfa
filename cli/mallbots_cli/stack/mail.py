"""Mailpit: it takes the stack's mail, and shows it on a page of its own."""

from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

import httpx

from mallbots_cli.stack.program import Program


def program(programs: Path, folder: Path, page: str, smtp: str) -> Program:
    """`page` and `smtp` are the addresses that it listens on."""
    folder.mkdir(exist_ok=True)
    options = [f"--listen={page}", f"--smtp={smtp}", "--database=mail.db", "--max=5000"]
    options += ["--disable-version-check", "--smtp-disable-rdns", "--compression=0", "--quiet"]
    return Program([str(programs / "mailpit"), *options], str(folder))


def text_of(letter: EmailMessage) -> str:
    """Its plain text, whether or not it has an HTML part too."""
    part = letter.get_body(("plain",))
    return str(part.get_content()) if part else ""


def letters_to(address: str, page_url: str) -> list[EmailMessage]:
    """Oldest first, repeats included."""
    with httpx.Client(base_url=f"{page_url}/api/v1", trust_env=False) as api:
        found = api.get("/search", params={"query": f"to:{address}", "limit": 1000})
        ids = [letter["ID"] for letter in found.raise_for_status().json()["messages"]]
        raw = [api.get(f"/message/{id_}/raw").content for id_ in reversed(ids)]
    return [message_from_bytes(each, policy=policy.default) for each in raw]
