"""From text, HTML and workbooks to rows of cells."""
