"""An admin's pages: operations, the pickup schedule, webhooks and the books."""
