"""What terms say: the catalogue of statements, and what finds them in clauses."""
