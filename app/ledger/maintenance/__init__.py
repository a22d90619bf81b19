"""Starting ledgers, finding them on this computer, and the demo."""
