; How control moves through Pascal's statements.

[(block) (statements)] @block
((statement) @return (#match? @return "(?i)^exit\\b"))
(raise) @raise
((statement) @break (#match? @break "(?i)^break\\b"))
((statement) @continue (#match? @continue "(?i)^continue\\b"))
(goto) @goto
[(label) (pp)] @label

(if condition: (_) @condition then: (_) @arm) @if
(ifElse condition: (_) @condition then: (_) @arm else: (_) @arm) @if
(while condition: (_) @condition body: (_) @arm) @loop
[(for) (foreach) (repeat)] @loop

(kTrue) @true
(kFalse) @false
[(kBegin) (kEnd)] @declaration
