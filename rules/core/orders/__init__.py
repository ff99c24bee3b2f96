"""A whole turn in one post: reading orders, previewing them, and running them when their moment comes."""
