"""The language server. It needs pygls, which the extra `lsp` installs."""
