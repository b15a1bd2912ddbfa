"""The roles in a store's team. `store_rights` says what each of them may do."""

from enum import StrEnum


class Role(StrEnum):
    OWNER = "owner"
    MANAGER = "manager"
    CLERK = "clerk"
    TILL = "till"
