"""Card holds, and the invoices that capture them."""
