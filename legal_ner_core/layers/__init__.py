"""The neural building blocks. Shapes are written with B sentences of n characters."""
