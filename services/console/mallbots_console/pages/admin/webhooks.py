"""Webhooks and their deliveries."""

from fastapi import APIRouter, Response

from mallbots_console.visit import Admin, Id, Visit
from mallbots_mall.api import notifications, stores

router = APIRouter(prefix="/ops/webhooks")

_SHOWN = 50


@router.get("")
async def show_webhooks(visit: Admin, cursor: str = "") -> Response:
    return await _page(visit, cursor, secret=None)


@router.post("")
async def add_webhook(visit: Admin) -> Response:
    events = [str(event) for event in visit.form.getlist("events")]
    url, store_id = visit.text("url"), visit.text("store_id") or None
    made = await visit.read(notifications.add_webhook(url, events, store_id))
    return await _page(visit, "", secret=made.secret)


@router.post("/{webhook_id}/remove")
async def remove_webhook(visit: Admin, webhook_id: Id) -> Response:
    await visit.send(notifications.remove_webhook(webhook_id))
    return visit.back("The webhook is removed.")


@router.get("/{webhook_id}")
async def show_deliveries(visit: Admin, webhook_id: Id, cursor: str = "") -> Response:
    deliveries = await visit.read_page(notifications.deliveries(webhook_id), cursor, _SHOWN)
    return visit.page("deliveries.html", deliveries=deliveries)


@router.post("/{webhook_id}/deliveries/{delivery_id}/resend")
async def resend(visit: Admin, webhook_id: Id, delivery_id: Id) -> Response:
    await visit.send(notifications.resend_delivery(webhook_id, delivery_id))
    return visit.back("It is being sent again.")


async def _page(visit: Visit, cursor: str, secret: str | None) -> Response:
    webhooks = await visit.read_page(notifications.webhooks(), cursor, _SHOWN)
    every_store = await visit.optional(visit.read_all(stores.all_stores()))
    names = {store.id: store.name for store in every_store or []}
    show = visit.saved if secret else visit.page
    return show("webhooks.html", webhooks=webhooks, names=names, secret=secret)
