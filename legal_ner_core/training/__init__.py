"""Fitting a model to labelled documents."""
