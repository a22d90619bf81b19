"""Games: recording, correcting and finding them."""
