; R's values.

((identifier) @_name @expr.this (#any-of? @_name "self" "private" ".self"))
((identifier) @_name @expr.super (#eq? @_name "super"))
(identifier) @expr.name
((call function: (extract_operator lhs: (_) @callee rhs: (_) @_new @ignore) @expr.unknown arguments: (arguments argument: (_)* @item)) @expr.call
  (#eq? @_new "new"))
[(extract_operator lhs: (_) @of rhs: (_) @name) (namespace_operator lhs: (_) @of rhs: (_) @name)] @expr.member
(call function: (_) @callee arguments: (arguments argument: (_)* @item)) @expr.call
(argument name: (_) @name value: (_)? @value) @expr.named
[(argument value: (_) @of) (parenthesized_expression body: (_) @of)] @expr.same
(function_definition body: (_) @body) @expr.closure
(null) @expr.nothing
