"""One module for each site generator, behind the protocol in `base.generator`.

To add a generator, add a module here that sets `GENERATOR`; `catalogue` finds it. One that needs several files is a
package whose module `generator` sets it. No other code names a generator.
"""
