"""A class: its page, its list of pupils, their way in, and the term's report."""
