"""The books beside the card processor's balance."""

from datetime import date
from typing import Literal

from fastapi import APIRouter, Response

from mallbots_console.visit import Admin
from mallbots_mall.api import balance, ledger

router = APIRouter(prefix="/ops/reconciliation")


@router.get("")
async def show_reconciliation(visit: Admin, day: date | Literal[""] = "") -> Response:
    found = await visit.read(ledger.reconciliation(day or None))
    return visit.page("reconciliation.html", day=day, found=found)


@router.post("")
async def read_balance(visit: Admin) -> Response:
    await visit.send(balance.read_balance())
    return visit.back("Stripe is being read. Press Show in a moment.")
