# Makes the examples a project of their own, apart from the repository's.
