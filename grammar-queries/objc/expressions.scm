; What Objective-C adds to the values and types of C.

((identifier) @_name @expr.this (#eq? @_name "self"))
((identifier) @_name @expr.super (#eq? @_name "super"))
((identifier) @_name @expr.nothing (#any-of? @_name "nil" "YES" "NO"))
((type_identifier) @_name @expr.this (#eq? @_name "instancetype") (#set! want type))
([(class_interface (identifier) @expr.name) (class_implementation (identifier) @expr.name) (protocol_reference_list (identifier) @expr.name)] (#set! want type))

((message_expression receiver: (identifier) @_name @expr.name) (#match? @_name "^[A-Z]") (#set! want type))

; Every class makes its instances in the same way.
((message_expression receiver: (_) @type . method: (_) @_name @ignore .) @expr.instance (#any-of? @_name "alloc" "new"))
(message_expression receiver: (_) @of . method: (_) @name . (_)? @item method: (_)* @item) @expr.call
(message_expression method: (_) method: (_) @name @expr.named . (_) @value)
(block_literal (compound_statement) @body) @expr.closure
[(method_type (_) @of) (type_name . [(type_qualifier)]? . (_) @of) (generic_specifier . (_) @of)] @expr.same
