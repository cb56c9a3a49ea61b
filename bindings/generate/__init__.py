"""Writes what each binding derives from the contract's tables."""
