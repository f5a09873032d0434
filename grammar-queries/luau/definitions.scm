; What Luau adds to Lua.

(type_definition name: [(identifier) @name (generic_type . (identifier) @name)]) @definition.type
(type_definition "export" @modifier (#set! visibility public))
((type_definition) @also (#set! visibility private) (#set! is file-local))
(object_type (identifier) @ignore . ":")
(generic_type_list (identifier) @name @type-parameter)
(type_definition name: (generic_type (identifier) . (identifier) @name @type-parameter))
(field_type (identifier) @of . (identifier) @name) @expr.member
(parameter . (identifier) @name) @parameter
((parameter . (vararg_expression)) @parameter (#set! is rest))
(variable_list . name: (_) @of ":") @pattern.same
(update_statement (variable_list) @pattern) @assignment
(cast_expression . (_) @of) @expr.same

(if_expression condition: (_) @condition) @branch.if
(elseif_clause) @branch.elif
