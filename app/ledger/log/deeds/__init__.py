"""The kinds of deed, in a module for each subject. Their kinds and fields are part of the ledger's format."""
