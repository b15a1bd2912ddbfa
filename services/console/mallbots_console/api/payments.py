"""The calls to payments."""

from collections.abc import Mapping
from secrets import token_hex
from urllib.parse import quote

from mallbots_console import answers as a
from mallbots_console.answers import Page
from mallbots_console.api.common import ALL, ServiceApi, needing_this_release


class PaymentsApi(ServiceApi):
    async def hold(self, amount: int, card: str, basket_id: str) -> a.Payment:
        body = {"amount": amount, "payment_method": card, "reference": basket_id}
        # The reference makes a repeat safe. A form's key would refuse another card after an outage.
        headers = {"Idempotency-Key": token_hex(16)}
        with needing_this_release("payments"):
            return await self._read(
                a.Payment, "payments", "POST /payments", json=body, headers=headers
            )

    async def answer_challenge(self, id_: str, passed: bool) -> a.Payment:
        request = f"POST /payments/{id_}/sandbox-challenge"
        return await self._read(a.Payment, "payments", request, json={"passed": passed})

    async def release(self, payment_id: str) -> None:
        await self._send("payments", f"POST /payments/{payment_id}/release")

    async def invoice(self, id_: str) -> a.Invoice | None:
        return await self._find(a.Invoice, "payments", f"GET /invoices/{id_}")

    async def pay(self, id_: str, **hand_over: object) -> None:
        with needing_this_release("payments"):
            await self._send("payments", f"POST /invoices/{id_}/pay", json=hand_over)

    async def amend(self, id_: str, line_id: str, quantity: int, seen: int | None) -> None:
        body = {"remove": [{"line_id": line_id, "quantity": quantity}], "expected_amount": seen}
        with needing_this_release("payments"):
            await self._send("payments", f"POST /invoices/{id_}/amend", json=body)

    async def change_hold(self, id_: str, payment_id: str) -> None:
        await self._send("payments", f"POST /invoices/{id_}/hold", json={"payment_id": payment_id})

    async def cancel_invoice(self, id_: str) -> None:
        await self._send("payments", f"POST /invoices/{id_}/cancel")

    async def refund(
        self, id_: str, amount: int, reason: str, seen: int | None, borne_by: str = ""
    ) -> a.Refund:
        body = {"amount": amount, "reason": reason, "expected_refunds": seen}
        # A pod of release 0.1.0 refuses a field that it does not know.
        body |= {"borne_by": borne_by} if borne_by else {}
        return await self._read(a.Refund, "payments", f"POST /invoices/{id_}/refunds", json=body)

    async def take_back(
        self,
        id_: str,
        lines: Mapping[str, int],
        restock: bool,
        reason: str,
        seen: int | None,
        *,
        for_nothing: bool = False,
    ) -> a.Refund:
        parts = [{"line_id": line_id, "quantity": n} for line_id, n in lines.items()]
        body = {"lines": parts, "restock": restock, "reason": reason, "expected_refunds": seen}
        body |= {"amount": 0} if for_nothing else {}
        return await self._read(a.Refund, "payments", f"POST /invoices/{id_}/refunds", json=body)

    async def refunds(self, id_: str) -> list[a.Refund]:
        found = await self._find(
            Page[a.Refund], "payments", f"GET /invoices/{id_}/refunds", query=ALL
        )
        return found.items if found else []

    async def waiting_bags(self, cursor: str) -> Page[a.WaitingBag]:
        request, query = "GET /invoices", {"handed_over": "false", **ALL, "cursor": cursor}
        return await self._read(Page[a.WaitingBag], "payments", request, query=query, timeout=5)

    async def discrepancies(self, cursor: str) -> Page[a.Discrepancy]:
        request, query = "GET /payments/discrepancies", {**ALL, "cursor": cursor}
        return await self._read(Page[a.Discrepancy], "payments", request, query=query, timeout=5)

    async def resolve(self, id_: str, note: str | None, waive: bool) -> None:
        request = f"POST /payments/discrepancies/{quote(id_, safe=':')}/resolve"
        await self._send("payments", request, json={"note": note, "waive": waive})
