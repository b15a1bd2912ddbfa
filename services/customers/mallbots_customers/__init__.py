"""Who may order. The only service whose events carry personal data."""
