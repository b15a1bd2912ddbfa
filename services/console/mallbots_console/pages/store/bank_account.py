"""The bank account of a store that the mall pays by hand."""

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.pages.store.editing import save
from mallbots_console.visit import Id, Merchant, Visit
from mallbots_mall.api import stores

router = APIRouter(prefix="/merchant/stores/{store_id}/bank-account")


@router.post("")
async def change_bank_account(visit: Merchant, store_id: Id) -> Response:
    account = None if "remove" in visit.form else _typed_account(visit)
    changes = {"bank_account": account}
    try:
        moved = await save(visit, store_id, changes, stores.change_store, stores.own_store)
    except Refused as refusal:
        raise _about_its_field(refusal) from None
    return visit.back(f"The bank details are {'saved' if account else 'removed'}.", moved)


def _typed_account(visit: Visit) -> dict[str, str | None]:
    """Written as stores keeps it, so that `save` knows this form's own change when it sees it."""
    number, code = ("".join(visit.text(name).split()).upper() for name in ("number", "bank_code"))
    return {"holder": visit.text("holder"), "number": number, "bank_code": code or None}


def _about_its_field(refusal: Refused) -> Refused:
    """Stores words the faults of a number and of a bank's code for the person who typed them."""
    for fault in refusal.problem.errors:
        field = (fault.field or "").removeprefix("bank_account.")
        if field == "holder":
            return Refused.saying(422, "Enter the name that the bank has for this account.", field)
        if field in ("number", "bank_code"):
            return Refused.saying(422, f"Not saved: {fault.message}.", field)
    return refusal
