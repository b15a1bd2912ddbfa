"""A shopping list is published when it ends, and when goods come back from its bag."""

from dataclasses import replace

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import RowPublisher
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import ListedItem, ListedSubstitute, ShoppingListEvent
from mallbots_depot.picking.domain import ShoppingList
from mallbots_depot.picking.lines import DEFAULT_TERMS, Line, Terms
from mallbots_depot.picking.pickers import published_name
from mallbots_depot.tables import LISTS


def list_event(shopping: ShoppingList) -> ShoppingListEvent:
    substitutes = shopping.substitutes
    items = [
        map_to(
            ListedItem,
            line,
            picked=shopping.picked(line),
            terms=_published_terms(line),
            substitute=_listed_substitute(substitutes.get(line.line_id)),
        )
        for line in shopping.ordered_lines
    ]
    return map_to(ShoppingListEvent, shopping, bot_id=published_name(shopping), items=items)


def _published_terms(line: Line) -> Terms | None:
    """Without the customer's note, which must not outlive their erasure."""
    terms = replace(line.terms, note=None)
    return None if terms == DEFAULT_TERMS else terms


def _listed_substitute(line: Line | None) -> ListedSubstitute | None:
    if line is None:
        return None
    offer = line.as_offer()
    return map_to(ListedSubstitute, offer, taken_off=line.taken_off, returned=line.returned)


class _ListPublisher(RowPublisher[ShoppingList]):
    def publish_change(
        self, tx: Transaction, before: ShoppingList | None, state: ShoppingList
    ) -> None:
        if before and before.has_ended and before.status is state.status:
            tx.publish(list_event(state), "amended")
        else:
            self.publish(tx, state)

    def publish(self, tx: Transaction, state: ShoppingList) -> None:
        if state.has_ended and not state.refusal:
            super().publish(tx, state)


LIST_PUBLISHER = _ListPublisher(LISTS, event=list_event, name=lambda shopping: shopping.status)
