"""Games: placing, voiding and finding them."""
