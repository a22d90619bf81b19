"""The hall: what members report from their phones, what a helper enters, and what both are shown."""
