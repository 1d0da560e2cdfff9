"""The words of a sentence that is about templates."""

TEMPLATE_WORDS = (
    *("template", "templates", "templating", "jinja", "jinja2", "liquid", "helm", "syntax", "tag", "tags"),
    *("placeholder", "placeholders", "variable", "variables", "substitution", "substitutions"),
)
