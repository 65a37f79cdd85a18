"""Short proofs of facts, in the forms that people use. They need no table of codes."""
