"""What stores sends, and the one event that it reads."""

from pydantic import BaseModel, Field

from mallbots_chassis.messages import Event
from mallbots_stores.stores.domain import BankAccount, Commission


class StoreEvent(Event):
    """A store as it now stands. People are named by id, since a token's subject is personal."""

    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"
    event_names = (
        "created",
        "described",
        "owner-changed",
        "participation-changed",
        "email-changed",
        "member-changed",
        "seller-described",
        "payout-account-changed",
        "bank-account-changed",
        "commission-set",
        "scale-set",
    )

    name: str
    location: str
    owner_id: str | None
    participating: bool
    version: int
    # Events that release 0.1.0 published have none of these.
    email: str | None = None
    members: dict[str, str] = Field({}, description="Each one's role, by their id.")
    legal_name: str | None = None
    address: str | None = None
    tax_number: str | None = None
    payout_account: str | None = None
    bank_account: BankAccount | None = Field(None, description="For the ledger. Pass it to nobody.")
    commissions: tuple[Commission, ...] = Field((), description="Oldest first.")
    scale_layouts: tuple[str, ...] = Field((), description="How its scale's labels are read.")


class ProductTerms(BaseModel):
    unit: str = Field(description="each, or kg: the price is then a kilogram's, and counts grams.")
    tax_rate: int = Field(description="Included in the price. 2000 is 20%.")
    barcode: str | None
    min_age: int | None
    perishable: bool
    substitutable: bool
    on_sale: bool


class ProductEvent(Event):
    """A product as it now stands."""

    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"
    event_names = ("added", "described", "presented", "terms-set", "repriced", "removed")

    store_id: str
    sku: str
    name: str
    description: str | None
    price: int
    currency: str
    removed: bool
    version: int
    # Events that release 0.1.0 published have none of these.
    category: str | None = None
    images: tuple[str, ...] = ()
    group: str | None = None
    options: dict[str, str] = Field({}, description="What tells it from the rest of its group.")
    first_count: int | None = Field(None, description="The stock with which it was added.")
    continues: str | None = Field(None, description="The removed product whose shelf it has.")
    terms: ProductTerms | None = Field(None, description="Null if every one has its default.")


class ConnectedAccountChanged(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.connected-account.changed.v1"

    store_id: str
    account: str
    can_be_paid: bool
    # The store's version when its owner last asked for the setup.
    store_version: int
