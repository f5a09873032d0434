; Zig's values, of which types are some.

((source_file (variable_declaration (builtin_function (builtin_identifier) @module) @expr.module)) (#eq? @module "@This"))
((builtin_function (builtin_identifier) @_name) @expr.this (#eq? @_name "@This") (#set! want type))
(field_expression !object) @ignore
(identifier) @expr.name
(field_expression object: (_) @of member: (_) @name) @expr.member
(call_expression function: (_) @callee (_)* @item) @expr.call
(struct_initializer . (_) @type) @expr.instance
[(struct_declaration) (union_declaration) (opaque_declaration) (enum_declaration) (error_set_declaration)] @expr.class
(function_signature) @expr.closure
[(try_expression (_) @of) (catch_expression . (_) @of) (parenthesized_expression (_) @of) (unary_expression argument: (_) @of)
 (dereference_expression (_) @of) (null_coercion_expression (_) @of) (binary_expression left: (_) @of operator: "orelse")
 (pointer_type (_) @of .) (nullable_type (_) @of) (error_union_type ok: (_) @of)] @expr.same
