"""The calls to notifications."""

from mallbots_console import answers as a
from mallbots_console.answers import Page
from mallbots_console.api.common import ALL, ServiceApi


class NotificationsApi(ServiceApi):
    async def notifications(self, order_id: str) -> list[a.Notification]:
        model, query = Page[a.Notification], {"order_id": order_id}
        return (await self._read(model, "notifications", "GET /notifications", query=query)).items

    async def failed_notifications(self, cursor: str) -> Page[a.Notification]:
        model, query = Page[a.Notification], {"status": "failed", **ALL, "cursor": cursor}
        return await self._read(
            model, "notifications", "GET /notifications", query=query, timeout=5
        )

    async def resend(self, id_: str) -> None:
        await self._send("notifications", f"POST /notifications/{id_}/resend")

    async def dismiss(self, id_: str) -> None:
        await self._send("notifications", f"POST /notifications/{id_}/dismiss")

    async def webhooks(self, cursor: str) -> Page[a.Webhook]:
        query = {"cursor": cursor}
        return await self._read(Page[a.Webhook], "notifications", "GET /webhooks", query=query)

    async def add_webhook(self, url: str, events: list[str], store_id: str | None) -> a.Secret:
        body = {"url": url, "events": events, "store_id": store_id}
        return await self._read(a.Secret, "notifications", "POST /webhooks", json=body)

    async def remove_webhook(self, id_: str) -> None:
        await self._send("notifications", f"DELETE /webhooks/{id_}")

    async def deliveries(self, id_: str, cursor: str) -> Page[a.Delivery]:
        request, query = f"GET /webhooks/{id_}/deliveries", {"cursor": cursor}
        return await self._read(Page[a.Delivery], "notifications", request, query=query)

    async def resend_delivery(self, webhook_id: str, id_: str) -> None:
        await self._send("notifications", f"POST /webhooks/{webhook_id}/deliveries/{id_}/resend")
