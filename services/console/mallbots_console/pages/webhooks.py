"""Webhooks and their deliveries."""

from fastapi import APIRouter, Response

from mallbots_console.visit import Admin, Id, Visit

router = APIRouter(prefix="/ops/webhooks")


@router.get("")
async def show_webhooks(visit: Admin, cursor: str = "") -> Response:
    return await _page(visit, cursor, secret=None)


@router.post("")
async def add_webhook(visit: Admin) -> Response:
    events = [str(event) for event in visit.form.getlist("events")]
    made = await visit.api.add_webhook(visit.text("url"), events, visit.text("store_id") or None)
    return await _page(visit, "", secret=made.secret)


@router.post("/{webhook_id}/remove")
async def remove_webhook(visit: Admin, webhook_id: Id) -> Response:
    await visit.api.remove_webhook(webhook_id)
    return visit.back("The webhook is removed.")


@router.get("/{webhook_id}")
async def show_deliveries(visit: Admin, webhook_id: Id, cursor: str = "") -> Response:
    return visit.page("deliveries.html", deliveries=await visit.api.deliveries(webhook_id, cursor))


@router.post("/{webhook_id}/deliveries/{delivery_id}/resend")
async def resend(visit: Admin, webhook_id: Id, delivery_id: Id) -> Response:
    await visit.api.resend_delivery(webhook_id, delivery_id)
    return visit.back("It is being sent again.")


async def _page(visit: Visit, cursor: str, secret: str | None) -> Response:
    webhooks, stores = await visit.api.webhooks(cursor), await visit.optional(visit.api.stores())
    names = {store.id: store.name for store in stores.items} if stores else {}
    return visit.page("webhooks.html", webhooks=webhooks, names=names, secret=secret)
