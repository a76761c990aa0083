"""Markdown, formulas and outputs as HTML that needs no script and no network."""
