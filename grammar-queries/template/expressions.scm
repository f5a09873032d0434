; The forms that `grammar-queries/templates` makes of the Jinja family, Go's templates and Angular's.

((call_expression function: (identifier) @_each arguments: (arguments (_) @of)) @expr.element (#eq? @_each "__each"))
; Some filters keep a type, or take an element.
((call_expression function: (member_expression object: (_) @of property: (_) @_made) arguments: (_ (string (_) @_filter))) @expr.same
  (#eq? @_made "__filter") (#any-of? @_filter "reverse" "sort" "slice" "list" "unique" "uniq" "compact"))
((call_expression function: (member_expression object: (_) @of property: (_) @_made) arguments: (_ (string (_) @_filter))) @expr.element
  (#eq? @_made "__filter") (#any-of? @_filter "first" "last" "random"))
((call_expression function: [(identifier) @_made (member_expression property: (_) @_made)]) @expr.unknown
  (#any-of? @_made "__filter" "__include" "__route" "__endpoint"))
((identifier) @expr.name (#set! want template))
((member_expression object: (_) @of property: (_) @name) @expr.member (#set! want template))
(call_expression function: (_) @callee arguments: (arguments (_)* @item)) @expr.call
(subscript_expression object: (_) @of) @expr.element
; An expression is the list of its operands, so one that has no operator is a list of one.
(array . (_) @of .) @expr.same
(object . (pair key: (string (_) @name) value: (_) @value)) @expr.named

(statement_block) @scope
(variable_declaration (variable_declarator name: (_) @pattern value: (_)? @value) @binding (#set! is hoisted))
(variable_declarator name: (_) @pattern value: (_)? @value) @binding
(array_pattern (_)* @item) @pattern.tuple

; Macros, and the templates that Go defines by name, which is often computed where they are run.

((function_declaration name: (_) @name body: (_) @body) @definition.macro (#set! reach file) (#set! visibility public))
((method_definition name: (string) @name body: (_) @body) @definition.macro (#set! reach file) (#set! visibility public) (#set! is hook))
(required_parameter pattern: (_) @name) @parameter
(import_statement (import_clause (namespace_import (identifier) @alias)) source: (_) @module) @import
(import_statement (import_clause (named_imports (import_specifier name: (_) @name alias: (_)? @alias) @import)) source: (_) @module)
