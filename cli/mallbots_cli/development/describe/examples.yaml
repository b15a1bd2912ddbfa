# The values that examples are assembled from: one order, of two boxes of tea.
# A field takes its own `examples`, or else `Model.field` here, or `field`, or a value of its type.

id: &order 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
order_id: *order
customer_id: &customer 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
store_id: &store 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
product_id: &product 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
line_id: *product
payment_id: &payment 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
owner_id: 9d3e7b21-4c68-5f0a-b5d7-1e8a6c2f4093
bot_id: bot-7
ids: [*product]
next_cursor: null

name: Green tea
sku: TEA-100
description: Loose leaf, 100 g.
images: [/static/pictures/tea.svg]
removed: false
price: 450
unit_price: 450
quantity: 2
picked: 2
total: 900
expected_total: 900
expected_version: 2
picked_total: 900
amount: 900
picked_amount: 900
hold_amount: 900
waived: 0
refunded: 0
currency: USD
code: K7M2QX
status: pending
reason: null
reason_detail: null
failure: null
corrected_price: 45000
outcomes: {*product : corrected}
ProductView.id: *product
ProductEvent.id: *product

store_name: &grocer Corner Grocer
location: Level 1, unit 12
owner: grocer
NewStore.name: *grocer
StoreChanges.name: *grocer
Store.id: *store
Store.name: *grocer
OrderStore.id: *store
OrderStore.name: *grocer
CheckedOutStore.id: *store
CheckedOutStore.name: *grocer
StoreView.id: *store
StoreView.name: *grocer
FoundStore.id: *store
FoundStore.name: *grocer
StoreEvent.id: *store
StoreEvent.name: *grocer

customer_name: &person Example Customer
subject: customer
email: customer@example.com
phone: +44 20 7946 0000
Registration.name: *person
CustomerChanges.name: *person
CustomerView.id: *customer
CustomerView.name: *person
CustomerEvent.id: *customer
CustomerEvent.name: *person

unit: each
tax_rate: 2000
barcode: "5012345678900"
min_age: null
tolerance: 0
note: The large leaves, please
shelf: B2
slot_id: &slot 20260131T0900Z-30
SlotView.id: *slot
OfferedSlot.id: *slot
hours: {mon: [["09:00", "18:00"]]}
closed_dates: ["2026-12-25"]
slot_minutes: 30
capacity: 10
lead_minutes: 60
place: Ground floor, by the lifts
time_zone: Europe/London
collected_by: A neighbour
stands_in_for: null
expected_refunds: 0

on_hand: 12
reserved: 2
available: 10
delta: -1
Adjustment.reason: Damaged on the shelf
Movement.reason: Damaged on the shelf
ShoppingListView.status: assigned

PaymentView.id: *payment
PaymentView.status: authorized
InvoiceView.status: open
client_secret: null
NewRefund.reason: A box was crushed
NewRefund.lines: null
NewRefund.restock: false
borne_by: mall
FailPayout.failure: The balance is too small
payout_days: [mon]
RefundView.reason: A box was crushed
BasketView.status: open
BasketItem.available: true
kind: ready
channel: email
Notification.detail: null

context: &context 019c1346-5b10-7d04-a1f3-8c2e5b7d9f60/2/do
Refused.reason: out_of_stock
Refused.detail: There is not enough Green tea.
RejectOrder.reason: out_of_stock
SagaView.name: CreateOrder
SagaView.status: running
stuck: false
Activity.stuck: 0
awaiting: [AuthorizeCustomer]
last_error: null
finished_at: null
Entry.kind: sent
Entry.command: AuthorizeCustomer
Entry.service: customers
Entry.compensation: false
Entry.detail: null
interval_seconds: 15
Interval.approved: 12
Interval.p95: 0.6
StoredEvent.type: created

Slot.name: mallbots_depot
wal_status: reserved
DeadLetter.status: dead
DeadLetter.topic: mallbots.ordering.events
DeadLetter.headers: {ce_type: mallbots.order.ready.v2}
DeadLetter.value: "{}"
DeadLetter.error: "unknown version: mallbots.order.ready.v2"
archive_reason: null
Archiving.reason: Sent by mistake

OwedCall.id: payments:019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
OwedCall.kind: void
OwedCall.last_error: "The card processor failed: APIError, status 500."
DiscrepancyView.id: 7c1d4e92-3b5a-5f68-9a07-e2d8b6c4f153
DiscrepancyView.kind: undercharged
DiscrepancyView.status: open
DiscrepancyView.amount: 200
DiscrepancyView.detail: The hold was captured at the processor, and is $2.00 short of the invoice.
resolved_by: null
DiscrepancyView.note: null
Resolving.note: The customer paid the rest in cash
waive: false
disputed: 0
dispute_status: null
owed: null
made_by: 2e6a9c40-8d17-5b3f-a4c9-7f0b1d5e8a26

ce_id: 019c1346-5c20-7f48-92b6-4e0a7d3c8b15
ce_subject: *order
ce_correlationid: *order
ce_causationid: 019c1346-5a90-7162-8c5d-b7f1e9a04d23
ce_replycontext: *context
