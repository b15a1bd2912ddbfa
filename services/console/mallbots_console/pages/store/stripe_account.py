"""A store's account at Stripe: its owner sets it up on Stripe's pages, or an admin enters one."""

import time

from fastapi import APIRouter, Response

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.pages.store.editing import save
from mallbots_console.visit import Admin, Id, Merchant, Visit
from mallbots_mall.api import onboarding, stores
from mallbots_mall.api.onboarding import StripeAccount

router = APIRouter(prefix="/merchant/stores/{store_id}/stripe")

# Seconds. The settings are drawn again after each Save, and must not wait long for Stripe.
_PATIENCE = 3
# Seconds. Each poll asks Stripe, so the settings watch for the account's arrival only this long.
_WATCHED_FOR = 30


async def ask_stripe(visit: Visit, store_id: str) -> StripeAccount | None:
    """None if payments or Stripe does not say. The rest of the settings works without it."""
    try:
        return await visit.read(onboarding.stripe_account(store_id), _PATIENCE)
    except (Refused, Unavailable):
        return None


def has_just_returned(returned_at: int) -> bool:
    return abs(int(time.time()) - returned_at) < _WATCHED_FOR


@router.post("")
async def go_to_stripe(visit: Merchant, store_id: Id) -> Response:
    here = f"/merchant/stores/{store_id}/stripe"
    try:
        link = await visit.read(onboarding.begin_onboarding(store_id, f"{visit.origin}{here}/back"))
    except Refused as refusal:
        if refusal.problem.code != "connect_refused":
            raise
        advice = "The mall's own Stripe account is not set up for this. Tell the mall's admin:"
        raise Refused.saying(409, f"{advice} {refusal.problem.detail}") from None
    return visit.go(link.url if visit.settings.stripe_publishable_key else f"{here}/sandbox")


@router.get("/back")
async def come_back(visit: Merchant, store_id: Id) -> Response:
    """Stripe sends the owner here whether or not they have finished, so it claims nothing."""
    settings = f"/merchant/stores/{store_id}/settings"
    return visit.go(f"{settings}?returned_at={int(time.time())}#getting-paid")


@router.get("/sandbox")
async def show_stand_in(visit: Merchant, store_id: Id) -> Response:
    if visit.settings.stripe_publishable_key:
        raise Refused.saying(404, "There is no such page.")
    return visit.page("stripe_stand_in.html", store=await visit.read(stores.own_store(store_id)))


@router.post("/sandbox")
async def finish_at_stand_in(visit: Merchant, store_id: Id) -> Response:
    await visit.send(onboarding.finish_sandbox_onboarding(store_id))
    return visit.go(f"/merchant/stores/{store_id}/stripe/back")


@router.post("/account")
async def enter_account(visit: Admin, store_id: Id) -> Response:
    """It has a form of its own, so that no other Save can clear an account that has just come."""
    changes = {"payout_account": visit.text("payout_account") or None}
    moved = await save(visit, store_id, changes, stores.change_store, stores.own_store)
    said = "saved" if changes["payout_account"] else "removed"
    return visit.back(f"The Stripe account is {said}.", moved)
