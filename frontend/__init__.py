"""Everything a browser sees: views, forms, templates, styles, scripts and translations."""
