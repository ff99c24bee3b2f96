"""Reading a warband that was written elsewhere: typed lines become a description, and a description a warband."""
