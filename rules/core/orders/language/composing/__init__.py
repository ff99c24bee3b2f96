"""From a post's clauses to its turns: who each clause is for, and how one figure's steps join up."""
