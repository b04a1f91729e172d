"""The widgets that show a document."""
