"""Preparing a maze for many queries, and answering them."""
