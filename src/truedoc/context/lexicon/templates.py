"""The words of a sentence that is about templates."""

TEMPLATE_WORDS = (
    *("template", "templates", "templating", "jinja", "jinja2", "liquid", "helm", "syntax", "tag", "tags"),
    *("placeholder", "placeholders", "variable", "variables", "substitution", "substitutions"),
)

FORM_WORDS = ("markdown", "format", "formatted", "form", "pattern", "example", "e.g", "like", "write", "add", "entry")
"""Beside `TEMPLATE_WORDS`, the words of a sentence that shows how to write a link."""

LABEL_SLOTS = ("text", "title", "label", "name", "alt", "description")
"""What is written in place of any link's text: `[link text](url)`."""
