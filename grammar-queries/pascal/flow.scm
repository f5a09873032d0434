; Pascal's branches.

(ifElse else: [(if) (ifElse)] @branch.elif)
[(if condition: (_) @condition) (ifElse condition: (_) @condition)] @branch.if
[(for) (foreach) (while) (repeat)] @branch.loop
(case) @branch.match
(caseCase) @branch.case
(try) @branch.try
(exceptionHandler) @branch.handler
(exprBinary operator: [(kAnd) (kOr)] @operator) @branch.logic
