"""An animated picture of some play."""
