; Solidity's values and types.

((identifier) @_name @expr.this (#eq? @_name "this"))
((identifier) @_name @expr.super (#eq? @_name "super"))
((identifier) @_name @ignore (#eq? @_name "_"))
(user_defined_type (identifier) @of . (identifier) @expr.path (#set! want type))
(user_defined_type (identifier) @expr.name (#set! want type))
(identifier) @expr.name
(member_expression object: (_) @of property: (_) @name) @expr.member
[(call_expression function: (_) @callee (call_argument)* @item) (modifier_invocation . (identifier) @callee (call_argument)* @item)] @expr.call
(call_struct_argument name: (_) @name value: (_) @value) @expr.named
(struct_field_assignment name: (_) @ignore)
(type_name [(identifier) @ignore])

; An index changes nothing, as a mapping or an array is taken for its elements. The grammar binds `!a.b()` and
; `a && b.c()` wrongly, so these stand for their last operand.
[(expression (_) @of) (call_argument . (expression) @of) (parenthesized_expression (_) @of) (new_expression name: (_) @of)
 (struct_expression type: (_) @of) (array_access base: (_) @of) (type_name value_type: (_) @of) (type_name . (_) @of) (user_defined_type (_) @of .)
 (unary_expression argument: (_) @of) (binary_expression right: (_) @of) (ternary_expression (_) @of .)] @expr.same
