"""What the docs say about Python: the names that they refer to, and the objects that their API reference shows."""

from truedoc.analysis.references.find import python_references
from truedoc.analysis.references.model import PythonReference
from truedoc.analysis.references.rendered import Rendered, reference_pages, rendered_objects, rendered_on

__all__ = ["PythonReference", "Rendered", "python_references", "reference_pages", "rendered_objects", "rendered_on"]
