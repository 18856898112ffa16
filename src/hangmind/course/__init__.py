"""The modules and classes of the two classic assignments, under the names that they use."""
