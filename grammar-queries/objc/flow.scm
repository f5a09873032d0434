; What Objective-C adds to the branches of C.

(try_statement . (compound_statement) @branch.try)
(catch_clause) @branch.handler
