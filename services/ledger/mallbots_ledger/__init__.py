"""The mall's books: receipts, what each store is owed, and its payouts."""
