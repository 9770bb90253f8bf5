"""Tables, each described once and then written as text, xlsx, CSV, docx or a page."""
