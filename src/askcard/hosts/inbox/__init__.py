"""Asking through a folder of plain files, so that a question can be answered from anywhere."""
