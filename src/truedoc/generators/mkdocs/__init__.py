"""MkDocs, and its successors Zensical and ProperDocs."""
