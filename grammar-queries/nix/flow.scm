; Nix's branches.

(if_expression alternative: (if_expression) @branch.elif)
(if_expression condition: (_) @condition) @branch.if
(binary_expression operator: ["&&" "||"] @operator) @branch.logic
