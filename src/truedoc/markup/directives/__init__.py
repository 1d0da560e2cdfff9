"""What Sphinx's directives and roles mean, whether they are written in reST or in MyST."""
