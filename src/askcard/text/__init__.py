"""Text in and out: Markdown, highlighting, evidence, text that is safe to print, and files."""
