"""Products: what each store sells, and how shoppers find it."""
