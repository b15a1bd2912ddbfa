"""The SQL that the audit runs on each service's database. Every row has an `id`."""
