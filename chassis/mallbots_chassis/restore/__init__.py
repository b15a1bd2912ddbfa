"""A database that went back in time: noticing it, going on hold, and taking back what it forgot."""
