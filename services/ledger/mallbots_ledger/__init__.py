"""The mall's books: receipts, each store's balance, and its payouts."""
