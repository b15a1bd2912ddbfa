"""A customer's own details."""

from fastapi import APIRouter, Response

from mallbots_console.visit import Customer, Visit
from mallbots_mall.api import customers

router = APIRouter()


@router.get("/account")
async def show_account(visit: Customer) -> Response:
    return visit.page("account.html", me=await visit.find(customers.me()))


@router.post("/account")
async def save_account(visit: Customer) -> Response:
    await save_details(visit, visit.number("version"))
    return visit.go("/account", "Your details are saved.")


@router.post("/account/erase")
async def erase_account(visit: Customer) -> Response:
    await visit.send(customers.erase_me())
    return visit.go("/account", "Your name, email, phone and notes are erased.")


async def save_details(visit: Visit, version: int | None = None) -> None:
    """Refused if they are no longer at `version`."""
    details = visit.text("name"), visit.text("email"), visit.text("phone") or None
    known = await visit.find(customers.me())
    if known and known.name:
        await visit.send(customers.change_me(*details, version=version))
    else:
        await visit.send(customers.register(*details))
