"""Jekyll, with the plugins that GitHub Pages turns on."""
