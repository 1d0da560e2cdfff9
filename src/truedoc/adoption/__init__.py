"""What `truedoc init` finds in a project, and the files that it offers. Nothing here asks, prints or writes."""
