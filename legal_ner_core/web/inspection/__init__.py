"""The page that looks inside the models. Each module but `page` and `chart` draws one subject."""
