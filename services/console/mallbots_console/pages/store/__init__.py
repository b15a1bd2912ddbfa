"""The pages of a store's team: products, imports, sales, the statement and settings."""
