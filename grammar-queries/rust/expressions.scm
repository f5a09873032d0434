; Rust's values and types. A reference is the same as what it points to.

(([(identifier) (type_identifier)] @_name @expr.this) (#eq? @_name "Self") (#set! want type))
[(crate) (super) (scoped_identifier name: (super))] @expr.module
[(scoped_identifier path: (self) @expr.module) (scoped_type_identifier path: (self) @expr.module) (scoped_use_list path: (self) @expr.module)
 (use_wildcard (self) @expr.module)]
(macro_invocation macro: [(identifier) @expr.name (scoped_identifier path: (_) @of name: (_) @name) @expr.path] (#set! want macro))
; In a macro that no form of `reparse.scm` fits, such as `select!`, the token before a name still says what it is.
(token_tree [(self) (identifier)] @of . "." . (identifier) @name @expr.member)
(token_tree "." @of . (identifier) @name @expr.member)
(token_tree (identifier) @of . "::" . (identifier) @name @expr.path)
[(identifier) (self)] @expr.name
((type_identifier) @expr.name (#set! want type))
(scoped_identifier path: (_) @of name: (_) @name) @expr.path
((scoped_identifier !path name: (_) @name) @expr.name (#set! want type))
((scoped_type_identifier path: (_) @of name: (_) @name) @expr.path (#set! want type))
((field_expression value: (_) @of field: (_) @name) @expr.member (#set! want field))

(call_expression function: (_) @callee arguments: (arguments (_)* @item)) @expr.call
(struct_expression name: (_) @callee body: (field_initializer_list (_)* @item)) @expr.call
((field_initializer field: (_) @name value: (_) @value) @expr.named (#set! is field))
((shorthand_field_initializer (identifier) @name @value) @expr.named (#set! is field))
(macro_invocation macro: (_) @callee (token_tree . (_)? @item)) @expr.call
(closure_expression return_type: (_)? @type body: _ @body @value) @expr.closure
(function_type trait: (_)? @ignore return_type: (_)? @type) @expr.closure

[(generic_type type: (_) @of type_arguments: (type_arguments [(lifetime) (_) @item]*))
 (generic_type_with_turbofish type: (_) @of type_arguments: (type_arguments [(lifetime) (_) @item]*))
 (generic_function function: (_) @of type_arguments: (type_arguments [(lifetime) (_) @item]*))
 (index_expression . (_) @of (_) @item)] @expr.apply
(type_binding name: (_) @name type: (_) @value) @expr.named
(type_cast_expression type: (_) @type) @expr.instance

((try_expression (_) @of) @expr.same (#set! via "branch"))
((await_expression (_) @of) @expr.same (#set! via "Output"))
((unary_expression "*" (_) @of) @expr.same (#set! via "Target"))
[(parenthesized_expression (_) @of) (reference_expression value: (_) @of) (block (_) @of .) (unsafe_block (block) @of)
 (else_clause (_) @of) (match_arm value: (_) @of) (expression_statement (_) @of) (reference_type type: (_) @of) (dynamic_type trait: (_) @of)
 (abstract_type trait: (_) @of) (higher_ranked_trait_bound type: (_) @of) (bracketed_type (_) @of) (qualified_type type: (_) @of)] @expr.same
[(if_expression consequence: (_) @item alternative: (_) @item) (match_expression body: (match_block (match_arm)* @item))] @expr.either
(bounded_type (_)* @item) @expr.all
[(tuple_expression (_)* @item) (tuple_type (_)* @item)] @expr.tuple

(primitive_type) @expr.builtin
((async_block (block) @item) @expr.literal (#set! name "Future"))
(macro_invocation macro: (_) @_macro (#match? @_macro "thread_local$") (#set! name "LocalKey")
  (token_tree (static_item type: (_) @item) @expr.builtin))
((pointer_type type: (_) @item) @expr.builtin (#set! name "Pointer"))
((array_type element: (_) @item) @expr.builtin (#set! name "Slice"))
((array_expression . (_)? @item) @expr.literal (#set! name "Slice"))
([(string_literal) (raw_string_literal)] @expr.literal (#set! name "str"))
((integer_literal) @expr.literal (#set! name "usize"))
((boolean_literal) @expr.literal (#set! name "bool"))
