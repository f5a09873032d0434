; VB.NET's values and types. The built-in ones are C#'s.

((decorator (call_expression function: [(identifier) @expr.name (member_expression object: (_) @of property: (_) @name) @expr.path]))
  (#set! want type) (#set! suffix "Attribute"))
; `AddressOf`, `Handles` and `Implements` name a member without calling it.
((unary_expression "void" argument: [(identifier) @expr.name (member_expression object: (_) @of property: (_) @name) @expr.member]) (#set! want any))
((identifier) @_text @expr.name (#any-of? @_text "." "?.") (#set! name "With"))
(identifier) @expr.name
(member_expression object: (_) @of property: (_) @name) @expr.member
((type_identifier) @expr.name (#set! want type))
((nested_type_identifier module: (_) @of name: (_) @name) @expr.path (#set! want type))
(nested_identifier object: (_) @of property: (_) @name) @expr.path
(generic_type name: (_) @of type_arguments: (_ (_)* @item)) @expr.apply
(this) @expr.this
(super) @expr.super
(null) @expr.nothing

; The arguments of an event are those of a call of nothing.
((call_expression function: (member_expression property: (_) @_name) @ignore) @expr.unknown (#eq? @_name ""))
(call_expression function: (_) @of type_arguments: (_ (_)* @item) arguments: (_ (spread_element))) @expr.apply
(call_expression function: (_) @callee type_arguments: (_ (_)* @type)? arguments: (_ (_)* @item)) @expr.call
(new_expression constructor: (_ (as_expression (number) . (_) @callee)) arguments: (_ [(object) (_) @item]*)) @expr.call
((arguments (object (pair key: (property_identifier) @name value: (_) @value) @expr.named)) (#set! is field))
(pair key: (_) @ignore)
(arguments (assignment_expression left: (_) @name right: (_) @value) @expr.named)
(function_expression return_type: (_ (_) @type)? body: (_) @body) @expr.closure

[(as_expression (_) . (_) @type .) (type_assertion (type_arguments (_) @type))] @expr.instance
[(ternary_expression consequence: (_) @item alternative: (_) @item) (binary_expression left: (_) @item operator: "??" right: (_) @item)] @expr.either
((await_expression (_) @of) @expr.same (#set! via "_await"))
([(string) (template_string) (unary_expression "typeof") (binary_expression operator: "+" right: [(string) (template_string)])
  (binary_expression left: (string) operator: "+")] @expr.literal (#set! name "string"))
((satisfies_expression . (null)) @expr.literal (#set! name "Type"))
([(true) (false) (satisfies_expression) (binary_expression operator: ["==" "!=" "<=" ">="])] @expr.literal (#set! name "bool"))
((number) @_text @expr.literal (#match? @_text "(?i)^[0-9.]+[d@]$") (#set! name "decimal"))
((number) @_text @expr.literal (#match? @_text "^[0-9]*\\.") (#set! name "double"))
((number) @_text @expr.literal (#match? @_text "^[0-9&]") (#set! name "int"))
((array (_)* @element) @expr.literal (#set! name "Array"))
[(sequence_expression) (unary_expression "delete")] @expr.unknown
[(parenthesized_expression (_) @of) (unary_expression argument: (_) @of) (binary_expression left: (_) @of)] @expr.same

((array_type (_) @item) @expr.builtin (#set! name "Array"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^boolean$") (#set! name "bool"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^integer$") (#set! name "int"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^uinteger$") (#set! name "uint"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^single$") (#set! name "float"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^string$") (#set! name "string"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^object$") (#set! name "object"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^long$") (#set! name "long"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^ulong$") (#set! name "ulong"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^short$") (#set! name "short"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^ushort$") (#set! name "ushort"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^byte$") (#set! name "byte"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^sbyte$") (#set! name "sbyte"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^char$") (#set! name "char"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^double$") (#set! name "double"))
((predefined_type) @_text @expr.builtin (#match? @_text "(?i)^decimal$") (#set! name "decimal"))
