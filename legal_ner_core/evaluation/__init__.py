"""The one scorer behind the app, the command line and training. It never imports torch."""
