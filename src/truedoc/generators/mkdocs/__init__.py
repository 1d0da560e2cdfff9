"""MkDocs, and its fork ProperDocs. Zensical builds on this model."""
