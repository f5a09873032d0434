; Ruby's values. Whatever is no local is a call.

(body_statement (identifier) @_word @expr.unknown (#any-of? @_word "private" "protected" "public"))
[(setter (identifier) @expr.unknown) (singleton_method object: (self) @expr.unknown)]
((identifier) @_new @expr.this (#eq? @_new "new") (#set! want type))
((identifier) @_copy @expr.this (#any-of? @_copy "dup" "clone"))
(identifier) @expr.bare
; `save(user:)` is short for `save(user: user)`.
(pair key: (hash_key_symbol) @expr.bare !value)
[(constant) (instance_variable) (class_variable)] @expr.name
(scope_resolution scope: (_) @of name: (_) @name) @expr.member
(scope_resolution name: (_) @name) @expr.name
[(nil) (return)] @expr.nothing

; In a method of the class itself, `new` makes an instance.
((call receiver: (self) @expr.this method: (_) @_new) (#eq? @_new "new") (#set! want type))
((call !receiver method: (_) @_new @callee arguments: (_ (_)* @item)) @expr.call (#eq? @_new "new"))
(call method: (super) @name @expr.unknown arguments: (_ (_)* @item)?) @expr.overridden
(super) @expr.overridden
((call receiver: (_)? @of method: (_) @_send @ignore arguments: (_ . (simple_symbol) @name (_)* @item)) @expr.call
  (#any-of? @_send "send" "__send__" "public_send") (#set! want method))
((assignment left: (call receiver: (_) @of method: (_) @name) @expr.call right: (_) @item) (#set! spelled "{}=") (#set! want method))
((element_reference object: (_) @of) @expr.call (#set! name "[]") (#set! want method) (#set! is hidden))

(self) @expr.this
((call receiver: (_) @callee method: (_) @_new @ignore arguments: (_ (_)* @item)?) @expr.call (#eq? @_new "new"))
((call receiver: (_) @of method: (_) @_class @ignore) @expr.type-of (#eq? @_class "class"))
((call receiver: (_) @of method: (_) @_copy @ignore) @expr.same (#any-of? @_copy "dup" "clone" "freeze"))
((call receiver: (_)? @of method: [(identifier) (constant)] @name arguments: (_ (_)* @item)?) @expr.call (#set! want method))
; A symbol that a callback macro takes names a method.
(call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @expr.name)
  (#match? @_macro "^((before|after|around)_\\w+|validate|helper_method|method)$"))

; The methods in these belong to a class or an object without a name.
((call receiver: (constant) @_maker method: (_) @_new block: (do_block body: (_ (method)) @body) @expr.class)
  (#any-of? @_maker "Class" "Module" "Struct" "Data") (#any-of? @_new "new" "define"))
((call receiver: (_) method: (_) @_eval block: (do_block body: (_ (method)) @body) @expr.class)
  (#any-of? @_eval "class_eval" "module_eval" "instance_eval" "class_exec"))
((call !receiver method: (_) @_macro block: (do_block body: (_ (method)) @body) @expr.class)
  (#any-of? @_macro "has_many" "has_and_belongs_to_many" "refine"))
(singleton_class value: [(call) (identifier) (instance_variable) (global_variable)] body: (_) @body @expr.class)
; Those in these belong to the module or the class around them.
((call !receiver method: (_) @_macro block: (do_block body: (_ (method))) @expr.unknown)
  (#any-of? @_macro "class_methods" "included" "prepended" "concerning" "no_commands"))
[(block body: (_)? @body) (do_block body: (_)? @body) (lambda body: (_) @body)] @expr.closure
[(parenthesized_statements (_) @of .) (assignment right: (_) @of) (operator_assignment right: (_) @of)] @expr.same
[(conditional consequence: (_) @item alternative: (_) @item) (binary left: (_) @item ["||" "or"] right: (_) @item)] @expr.either
[(if consequence: (_) @item alternative: (_)? @item) (unless consequence: (_) @item alternative: (_)? @item)
 (elsif consequence: (_) @item alternative: (_)? @item) (case [(when body: (_) @item) (else) @item]*)] @expr.either
[(then (_) @of .) (else (_) @of .) (if_modifier body: (_) @of) (unless_modifier body: (_) @of)] @expr.same
(right_assignment_list (_)* @item) @expr.tuple

([(string) (heredoc_beginning)] @expr.literal (#set! name "String"))
([(array) (string_array) (symbol_array)] @expr.literal (#set! name "Array"))
((hash) @expr.literal (#set! name "Hash"))
((integer) @expr.literal (#set! name "Integer"))
((regex) @expr.literal (#set! name "Regexp"))
