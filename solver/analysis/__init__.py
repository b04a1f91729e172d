"""What can be told about a cipher or a key without a language model."""
