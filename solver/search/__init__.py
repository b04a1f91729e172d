"""The search methods, one a module, and the compiled primitives that they share."""
