; Ruby's values. Whatever is no local is a call.

(body_statement (identifier) @_word @expr.unknown (#any-of? @_word "private" "protected" "public"))
[(setter (identifier) @expr.unknown) (singleton_method object: (self) @expr.unknown)]
(identifier) @expr.bare
[(constant) (instance_variable) (class_variable)] @expr.name
(scope_resolution scope: (_) @of name: (_) @name) @expr.member
(scope_resolution name: (_) @name) @expr.name
(self) @expr.this
(nil) @expr.nothing

((call receiver: (_) @callee method: (_) @_new @ignore arguments: (_ (_)* @item)?) @expr.call (#eq? @_new "new"))
((call receiver: (_) @of method: (_) @_class @ignore) @expr.type-of (#eq? @_class "class"))
((call receiver: (_) @of method: (_) @_copy @ignore) @expr.same (#any-of? @_copy "dup" "clone" "freeze"))
((call receiver: (_)? @of method: [(identifier) (constant)] @name arguments: (_ (_)* @item)?) @expr.call (#set! want method))
; A symbol that a callback macro takes names a method.
(call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @expr.name)
  (#match? @_macro "^((before|after|around)_\\w+|validate|helper_method|send|method)$"))

[(block body: (_)? @body) (do_block body: (_)? @body) (lambda body: (_) @body)] @expr.closure
[(parenthesized_statements (_) @of .) (assignment right: (_) @of) (operator_assignment right: (_) @of)] @expr.same
[(conditional consequence: (_) @item alternative: (_) @item) (binary left: (_) @item ["||" "or"] right: (_) @item)] @expr.either
(right_assignment_list (_)* @item) @expr.tuple

([(string) (heredoc_beginning)] @expr.literal (#set! name "String"))
([(array) (string_array) (symbol_array)] @expr.literal (#set! name "Array"))
((hash) @expr.literal (#set! name "Hash"))
((integer) @expr.literal (#set! name "Integer"))
((regex) @expr.literal (#set! name "Regexp"))
