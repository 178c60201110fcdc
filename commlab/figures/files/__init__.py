"""Figures and documents to take away. `commlab.figures.exports` lists them."""
