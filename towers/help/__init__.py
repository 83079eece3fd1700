"""The help text, its keyword index, and the reader of both."""
