"""Picking."""

from fastapi import APIRouter, Response

from mallbots_console.visit import Id, Picker, Visit

router = APIRouter(prefix="/depot")


@router.get("")
async def show_lists(visit: Picker) -> Response:
    return visit.page(
        "depot.html",
        waiting=await visit.api.shopping_lists("available"),
        taken=await visit.api.shopping_lists("assigned"),
    )


@router.post("/claim")
async def claim(visit: Picker) -> Response:
    taken = await visit.api.claim(_picker(visit))
    return visit.go(f"/depot/{taken.id}") if taken else visit.go("/depot", "No list is waiting.")


@router.get("/{list_id}")
async def show_list(visit: Picker, list_id: Id) -> Response:
    shopping, order = await visit.api.shopping_list(list_id), visit.api.order(list_id)
    return visit.page("picking.html", shopping=shopping, order=await visit.optional(order))


@router.post("/{list_id}/assign")
async def assign(visit: Picker, list_id: Id) -> Response:
    await visit.api.assign(list_id, _picker(visit))
    return visit.go(f"/depot/{list_id}")


@router.post("/{list_id}/complete")
async def complete(visit: Picker, list_id: Id) -> Response:
    missing = {
        field.removeprefix("missing:"): units
        for field in visit.form
        if field.startswith("missing:") and (units := visit.number(field))
    }
    # A tick may not have reached depot, or may have been corrected since.
    for stop in (await visit.api.shopping_list(list_id)).stops:
        for item in stop.items:
            if item.picked not in (None, item.quantity) and item.line_id not in missing:
                await visit.api.mark(list_id, _picker(visit), item.line_id, item.quantity)
    await visit.api.complete(list_id, _picker(visit), missing)
    return visit.go("/depot", "The list is done.")


@router.post("/{list_id}/lines/{line_id}")
async def mark(visit: Picker, list_id: Id, line_id: Id) -> Response:
    await visit.api.mark(list_id, _picker(visit), line_id, visit.number("picked") or 0)
    return Response(status_code=204)


@router.post("/{list_id}/release")
async def release(visit: Picker, list_id: Id) -> Response:
    await visit.api.release_list(list_id, _picker(visit))
    return visit.go("/depot", "The list is free for another picker.")


def _picker(visit: Visit) -> str:
    return visit.user.name if visit.user else ""
