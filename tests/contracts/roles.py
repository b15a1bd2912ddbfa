"""Who makes each HTTP call. A pact holds the call once for each of its roles."""

# A pact's token is `Bearer <role>`, and the provider's side swaps it for a real one.
# Provider states belong to OWNER, so staff are someone else, and get in by their role alone.
OWNER = "me"
CALLERS = {
    "anyone": None,
    "customer": (OWNER, []),
    "merchant": (OWNER, ["merchant"]),
    "staff": ("clerk", ["staff"]),
    "picker": ("bot-1", ["picker"]),
    "counter": ("clerk", ["counter"]),
    "admin": ("operator", ["admin"]),
    # The pacts of 0.1.0 name no role.
    "t": (OWNER, ["admin"]),
}

# An admin has every role, so is listed only where nobody else makes the call.
_CONSOLE = {
    "anyone": "all_stores store tiles products product categories availability slots",
    "customer": """me register change_me erase_me current_basket open_basket basket put_item
        remove_item check_out put_back hold answer_challenge release order cancel_order follow
        invoice cancel_invoice orders products slots change_hold receipts access""",
    "merchant": """stripe_account begin_onboarding finish_sandbox_onboarding
        own_stores products add_product change_product remove_product import_products
        stocks count movements orders export_orders product categories own_store change_store
        members set_member remove_member export_products found_order account statement
        export_statement access tax_report export_tax_report payouts_of commission_invoices""",
    "picker": """shopping_lists shopping_list claim assign mark release_list complete products
        product scan pack""",
    "counter": """order found_order orders invoice pay amend refund refunds orders_with_code
        receipts""",
    "admin": """status dead_letters replay archive owed_calls retry_call discrepancies resolve
        history of_order failed resend dismiss sagas activity retry_saga abort_saga dead_letter
        create_store webhooks add_webhook remove_webhook deliveries resend_delivery schedule
        set_schedule accounts export_journal days cash_up payouts pay_out mark_paid cancel_payout
        calendar set_calendar waiting_bags opening webhook failing_webhooks hide_secret
        resend_given_up change_secret end_old_secret enable_webhook checkup reconciliation
        read_balance cancel_transfer export_bank_payouts""",
}
# These are the people of `mallbots demo` and `simulate`. Every other command has an admin's token.
_COMMAND_LINE = {
    # `mallbots doctor` looks at the shop with no token.
    "anyone": "all_stores products availability slots",
    "customer": """register start_basket put_item check_out hold payment release order cancel_order
        slots""",
    "staff": "stock set_stock shopping_list claim assign mark complete invoice pay",
    # `mallbots replay` makes these in a customer's name.
    "admin": "register hold all_stores",
}


def roles_of(consumer, function):
    """A call that is not listed gets the least that its consumer may have."""
    table = {"console": _CONSOLE, "cli": _COMMAND_LINE}.get(consumer, {})
    listed = [role for role, names in table.items() if function.__name__ in names.split()]
    return listed or ["admin" if consumer == "cli" else "customer"]
