"""Works out from its syntax tree what a program would do up to the moment that it parses its command line.

Nothing is imported or run. What can't be worked out is `UNKNOWN`; where a condition is unknown, both ways are taken;
and a parser that reaches unknown code is open from then on. The result accepts at least what the real parser does.
"""
