"""Shopping lists: reserving an order's goods, picking them, and putting them back."""
