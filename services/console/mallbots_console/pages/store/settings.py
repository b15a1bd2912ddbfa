"""Opening a store, and its settings and team."""

from typing import Any

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.outcome import Moved
from mallbots_console.pages.store import stripe_account
from mallbots_console.pages.store.editing import save
from mallbots_console.visit import Admin, Id, Merchant, Visit
from mallbots_mall.api import stores
from mallbots_mall.store_roles import Role

router = APIRouter(prefix="/merchant/stores")

_MAY_BE_EMPTY = "email", "owner", "legal_name", "address", "tax_number"


@router.post("")
async def open_store(visit: Admin) -> Response:
    store = await visit.read(stores.create_store(**_details(visit)))
    visit.teams.expire()
    return visit.go(f"/merchant/stores/{store.id}/settings", "The store is open." + _caveat(visit))


@router.get("/{store_id}/settings")
async def show_settings(visit: Merchant, store_id: Id, returned_at: int = 0) -> Response:
    store = await visit.read(stores.own_store(store_id))
    if not store.is_manager:
        raise Refused.saying(403, "This page is for the store's owner and its managers.")
    is_owner = store.role is Role.OWNER
    members = (await visit.read(stores.members(store_id))).items if is_owner else None
    stripe = await stripe_account.ask_stripe(visit, store_id) if is_owner else None
    # Stores hears of a ready account a moment after payments does.
    is_arriving = stripe is not None and stripe.status == "ready" and not store.payout_account
    polls = is_arriving and stripe_account.has_just_returned(returned_at)
    return visit.page("store.html", store=store, members=members, stripe=stripe, polls=polls)


@router.post("/{store_id}/settings")
async def change_settings(visit: Merchant, store_id: Id) -> Response:
    changes = _details(visit) | {"participating": "participating" in visit.form}
    if "commission_rate" in visit.form:
        changes["commission_rate"] = visit.rate("commission_rate")
    moved = await save(visit, store_id, changes, stores.change_store, stores.own_store)
    return visit.back("The store's details are saved.", moved)


@router.post("/{store_id}/owner")
async def change_owner(visit: Admin, store_id: Id) -> Response:
    """It gives no `Moved`: a Save from before it would bring the last owner's details back."""
    changes = {"owner": visit.text("owner") or None}
    await save(visit, store_id, changes, stores.change_store, stores.own_store)
    visit.teams.expire()
    said = "The owner is changed. Check the store's details, and how it is paid."
    return visit.back(said + _caveat(visit))


@router.post("/{store_id}/members")
async def set_member(visit: Merchant, store_id: Id) -> Response:
    if not visit.text("subject").strip("./"):
        raise Refused.saying(422, "Enter the sign-in id of a person or a till.", "subject")
    before = await visit.read(stores.own_store(store_id))
    if "remove" in visit.form:
        await visit.send(stores.remove_member(store_id, visit.text("subject")))
    else:
        await visit.send(stores.set_member(store_id, visit.text("subject"), visit.text("role")))
    visit.teams.expire()
    # The team shares the store's version, and must not make details that are being typed stale.
    after = await visit.read(stores.own_store(store_id))
    is_all = before.model_copy(update={"version": after.version}) == after
    moved = Moved(of=store_id, before=before.version, after=after.version) if is_all else None
    return visit.back("The team is changed.", moved)


def _caveat(visit: Visit) -> str:
    """Only a person's own token shows their roles, so the mall cannot check."""
    needs = " Its owner gets in only if your sign-in service gives them the role merchant."
    return needs if visit.text("owner") else ""


def _details(visit: Visit) -> dict[str, Any]:
    optional = {name: visit.text(name) or None for name in _MAY_BE_EMPTY if name in visit.form}
    return {"name": visit.text("name"), "location": visit.text("location"), **optional}
