"""/privacy: seeing and erasing what is stored."""
