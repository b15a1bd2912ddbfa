"""Picking."""

from fastapi import APIRouter, Response

from mallbots_console.visit import Id, Staff, Visit

router = APIRouter(prefix="/depot")


@router.get("")
async def show_lists(visit: Staff) -> Response:
    return visit.page(
        "depot.html",
        waiting=await visit.api.shopping_lists("available"),
        taken=await visit.api.shopping_lists("assigned"),
    )


@router.post("/claim")
async def claim(visit: Staff) -> Response:
    taken = await visit.api.claim(_picker(visit))
    return visit.go(f"/depot/{taken.id}") if taken else visit.go("/depot", "No list is waiting.")


@router.get("/{list_id}")
async def show_list(visit: Staff, list_id: Id) -> Response:
    shopping, order = await visit.api.shopping_list(list_id), visit.api.order(list_id)
    return visit.page("picking.html", shopping=shopping, order=await visit.optional(order))


@router.post("/{list_id}/assign")
async def assign(visit: Staff, list_id: Id) -> Response:
    await visit.api.assign(list_id, _picker(visit))
    return visit.go(f"/depot/{list_id}")


@router.post("/{list_id}/complete")
async def complete(visit: Staff, list_id: Id) -> Response:
    missing = {
        field.removeprefix("missing:"): units
        for field in visit.form
        if field.startswith("missing:") and (units := visit.number(field))
    }
    await visit.api.complete(list_id, _picker(visit), missing)
    return visit.go("/depot", "The list is done.")


def _picker(visit: Visit) -> str:
    return visit.user.name if visit.user else ""
