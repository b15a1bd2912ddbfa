"""A customer's pages: the shop, the basket, checkout, orders and the account."""
