"""Card holds, the invoices that capture them, and refunds."""
