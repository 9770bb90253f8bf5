"""The app: pages, the widgets they share, and their wording in two languages."""
