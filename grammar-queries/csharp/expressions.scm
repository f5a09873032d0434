; C#'s values and types. One identifier serves both, so its place says which is meant.

((identifier) @_name @expr.unknown (#eq? @_name "_"))
((attribute name: [(identifier) @expr.name (qualified_name qualifier: (_) @of name: (identifier) @name) @expr.path]) (#set! want type) (#set! suffix "Attribute"))

; A lambda stands for an expression tree as it does for the delegate within.
((generic_name (identifier) @name (type_argument_list . (_) @of .)) @expr.same (#eq? @name "Expression"))

; With type arguments, the member is the inner node and its owner's node applies them.
[(invocation_expression function: (generic_name . (identifier) @expr.name))
 (invocation_expression function: (member_access_expression expression: _ @of name: (generic_name . (identifier) @name) @expr.member))]
([(member_access_expression expression: _ @of name: (generic_name . (identifier) @name) @expr.path)
  (qualified_name qualifier: (_) @of name: (generic_name . (identifier) @name) @expr.path)] (#set! want type))
[(member_access_expression name: (generic_name (type_argument_list (_)* @item)) @of) (qualified_name name: (generic_name (type_argument_list (_)* @item)) @of)
 (generic_name . (identifier) @of (type_argument_list (_)* @item))
 (element_access_expression expression: (_) @of subscript: (_ (_)* @item))] @expr.apply

; `typeof(List<>)` writes no type arguments to count.
((generic_name . (identifier) @expr.name (type_argument_list) @_arguments) (#match? @_arguments "^<[, ]*>$") (#set! want any))
([(_ type: (identifier) @expr.name) (method_declaration returns: (identifier) @expr.name) (generic_name . (identifier) @expr.name)
  (base_list (identifier) @expr.name) (type_argument_list (identifier) @expr.name) (explicit_interface_specifier (identifier) @expr.name)
  (as_expression right: (identifier) @expr.name) (is_expression right: (identifier) @expr.name) (enum_declaration name: (_) @expr.name)]
  (#set! want type))
(identifier) @expr.name
((qualified_name qualifier: (_) @of name: (_) @name) @expr.path (#set! want type))
(member_access_expression expression: _ @of name: (_) @name) @expr.member
; In `a?.b.c()` the owner of `b` stands before the whole chain.
(conditional_access_expression
  condition: _ @of
  [(member_binding_expression name: [(identifier) @name (_ . (identifier) @name)]) @expr.member
   (_ . (member_binding_expression name: [(identifier) @name (_ . (identifier) @name)]) @expr.member)
   (_ . (_ . (member_binding_expression name: [(identifier) @name (_ . (identifier) @name)]) @expr.member))
   (_ . (_ . (_ . (member_binding_expression name: [(identifier) @name (_ . (identifier) @name)]) @expr.member)))
   (_ . (_ . (_ . (_ . (member_binding_expression name: [(identifier) @name (_ . (identifier) @name)]) @expr.member))))])
(member_binding_expression name: (_) @name) @expr.unknown
"base" @expr.super
"this" @expr.this
[(null_literal) (throw_expression) (default_expression !type)] @expr.nothing

((invocation_expression function: (identifier) @name) @expr.literal (#eq? @name "nameof") (#set! name "string"))
[(invocation_expression function: (_) @callee arguments: (_ (_)* @item)) (object_creation_expression type: (_) @callee arguments: (_ (_)* @item)?)
 (constructor_initializer ["this" "base"] @callee (argument_list (_)* @item))] @expr.call
[(variable_declaration type: (_) @callee (variable_declarator (implicit_object_creation_expression (argument_list (_)* @item)) @expr.call))
 (property_declaration type: (_) @callee value: (implicit_object_creation_expression (argument_list (_)* @item)) @expr.call)
 (method_declaration returns: (_) @callee body: (arrow_expression_clause (implicit_object_creation_expression (argument_list (_)* @item)) @expr.call))]
(argument name: (_) @name _ @value .) @expr.named
((initializer_expression (assignment_expression left: (identifier) @name right: (_) @value) @expr.named) (#set! is field))
(lambda_expression body: [(block) @body (_) @body @value]) @expr.closure
(anonymous_method_expression (block) @body) @expr.closure
(delegate_declaration type: (_) @type parameters: (_) @expr.closure)

[(cast_expression type: (_) @type) (as_expression right: (_) @type) (array_creation_expression type: (_) @type) (default_expression type: (_) @type)
 (declaration_expression type: (_) @type)] @expr.instance
[(conditional_expression consequence: _ @item alternative: _ @item) (binary_expression left: (_) @item operator: "??" right: (_) @item)
 (switch_expression (switch_expression_arm (_) @item .)*)] @expr.either
[(tuple_expression (_)* @item) (tuple_type (_)* @item)] @expr.tuple
((await_expression (_) @of) @expr.same (#set! via "_await"))

([(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)
  (binary_expression operator: "+" right: [(string_literal) (interpolated_string_expression)])] @expr.literal (#set! name "string"))
([(boolean_literal) (is_expression) (is_pattern_expression) (prefix_unary_expression "!") (binary_expression operator: ["==" "!=" "<" "<=" ">" ">=" "&&" "||"])] @expr.literal
  (#set! name "bool"))
((integer_literal) @_text @expr.literal (#match? @_text "[lL]$") (#set! name "long"))
((integer_literal) @expr.literal (#set! name "int"))
((real_literal) @_text @expr.literal (#match? @_text "[mM]$") (#set! name "decimal"))
((real_literal) @_text @expr.literal (#match? @_text "[fF]$") (#set! name "float"))
((real_literal) @expr.literal (#set! name "double"))
((character_literal) @expr.literal (#set! name "char"))
((typeof_expression) @expr.literal (#set! name "Type"))
([(implicit_array_creation_expression (initializer_expression (_)* @element)) (collection_expression [(_ (expression_element (_) @element)) (_) @element]*)] @expr.literal (#set! name "Array"))
[(argument (_) @of .) (argument "this" @of) (parenthesized_expression (_) @of) (assignment_expression left: (_) @of) (binary_expression left: (_) @of)
 (prefix_unary_expression (_) @of) (postfix_unary_expression (_) @of) (conditional_access_expression (_) @of .) (with_expression . (_) @of)
 (checked_expression (_) @of) (ref_expression (_) @of) (alias_qualified_name name: (_) @of) (nullable_type type: (_) @of) (ref_type type: (_) @of)
 (scoped_type type: (_) @of) (pointer_type type: (_) @of) (tuple_element type: (_) @of)] @expr.same
(alias_qualified_name alias: (_) @ignore)

(predefined_type) @expr.builtin
((array_type type: (_) @item) @expr.builtin (#set! name "Array"))
