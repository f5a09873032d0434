; Nix's values. Applying a file's function gives the file's attributes.

(variable_expression) @expr.name
(select_expression expression: (_) @of attrpath: (_ . (identifier) @expr.member))
(select_expression attrpath: (_ (identifier) @of . (identifier) @expr.member))
(select_expression attrpath: (_ (identifier) @of .)) @expr.same
((apply_expression function: (apply_expression function: (_) @_import argument: (path_expression)) @of) @expr.same
  (#match? @_import "(import|callPackages?)$"))
(apply_expression function: (_) @callee argument: (_) @item) @expr.call
(function_expression body: (_) @body @value) @expr.closure
(binary_expression left: (_) @item operator: "//" right: (_) @item) @expr.either
[(attrset_expression) (rec_attrset_expression)] @expr.object
[(parenthesized_expression (_) @of) (let_expression body: (_) @of) (with_expression body: (_) @of) (assert_expression body: (_) @of)] @expr.same
((variable_expression) @_name @ignore (#any-of? @_name "true" "false" "null"))
