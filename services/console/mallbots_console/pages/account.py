"""A customer's own details."""

from fastapi import APIRouter, Response

from mallbots_console import answers
from mallbots_console.visit import Customer, Visit

router = APIRouter()


@router.get("/account")
async def show_account(visit: Customer) -> Response:
    return visit.page("account.html", me=await visit.api.me())


@router.post("/account")
async def save_account(visit: Customer) -> Response:
    await save_details(visit)
    return visit.go("/account", "Your details are saved.")


@router.post("/account/erase")
async def erase_account(visit: Customer) -> Response:
    await visit.api.erase_me()
    return visit.go("/account", "Your name, email, phone and notes are erased.")


async def save_details(visit: Visit) -> None:
    details = answers.Customer(
        name=visit.text("name"), email=visit.text("email"), phone=visit.text("phone") or None
    )
    known = await visit.api.me()
    await (visit.api.change_me if known and known.name else visit.api.register)(details)
