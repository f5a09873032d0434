; Java's values and types.

; A qualified name may start in a package that the project has no part in.
([(field_access object: (identifier) @_root @expr.module) (scoped_identifier scope: (identifier) @_root @expr.module)
  (scoped_type_identifier . (type_identifier) @_root @expr.module)]
  (#any-of? @_root "java" "javax" "jakarta" "org" "com"))
((type_identifier) @_name @expr.unknown (#eq? @_name "var"))
([(type_identifier) @expr.name (marker_annotation name: (identifier) @expr.name) (annotation name: (identifier) @expr.name)
  (record_pattern . (identifier) @expr.name) (enum_declaration name: (_) @expr.name)] (#set! want type))
((switch_expression condition: (_) @owner body: (_ (_ (switch_label (identifier) @expr.name)))) (#set! want field))
((identifier) @expr.name (#set! want field))
([(scoped_type_identifier . (_) @of (type_identifier) @name .) (scoped_identifier scope: (_) @of name: (_) @name)] @expr.path (#set! want type))
(field_access object: (_) @type field: (this)) @expr.instance
((field_access object: (_) @of field: (_) @name) @expr.member (#set! want field))
((method_reference . (_) @of "::" (identifier) @name) @expr.member (#set! want method))
(method_reference . (_) @of "new") @expr.same
(this) @expr.this
(super) @expr.super
(null_literal) @expr.nothing

((method_invocation object: (_)? @of type_arguments: (_ (_)* @type)? name: (_) @name arguments: (_ (_)* @item)) @expr.call (#set! want method))
[(object_creation_expression type: (_) @callee arguments: (_ (_)* @item))
 (explicit_constructor_invocation constructor: (_) @callee arguments: (_ (_)* @item))] @expr.call
(enum_declaration name: (_) @name body: (_ (enum_constant arguments: (_ (_)* @item) @expr.call)) (#set! want type))
(object_creation_expression type: (_) @base (class_body) @body @expr.class)
(lambda_expression body: [(block) @body (_) @body @value]) @expr.closure

[(generic_type . (_) @of (type_arguments (_)* @item)) (array_access array: (_) @of index: (_) @item)] @expr.apply
[(cast_expression . type: (_) @type) (class_literal "class" @type) (array_creation_expression . "new" @type)] @expr.instance
[(ternary_expression consequence: (_) @item alternative: (_) @item) (catch_type (_)* @item)
 (switch_expression body: (_ (switch_rule (expression_statement (_) @item))*))] @expr.either

([(string_literal) (binary_expression left: (string_literal) operator: "+") (binary_expression operator: "+" right: (string_literal))] @expr.literal
  (#set! name "String"))
([(true) (false) (instanceof_expression) (unary_expression operator: "!") (binary_expression operator: ["==" "!=" "<" "<=" ">" ">=" "&&" "||"])] @expr.literal
  (#set! name "boolean"))
([(decimal_integer_literal) (hex_integer_literal)] @_text @expr.literal (#match? @_text "[lL]$") (#set! name "long"))
([(decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)] @expr.literal (#set! name "int"))
((decimal_floating_point_literal) @_text @expr.literal (#match? @_text "[fF]$") (#set! name "float"))
([(decimal_floating_point_literal) (hex_floating_point_literal)] @expr.literal (#set! name "double"))
((character_literal) @expr.literal (#set! name "char"))
[(parenthesized_expression (_) @of) (assignment_expression left: (_) @of) (binary_expression left: (_) @of) (unary_expression operand: (_) @of)
 (update_expression (_) @of) (wildcard (_) @of .) (annotated_type (_) @of .)] @expr.same

[(integral_type) (floating_point_type) (boolean_type)] @expr.builtin
([(array_type element: (_) @item) @expr.builtin (array_creation_expression . "new" @expr.builtin type: (_) @item)
  (formal_parameter type: (_) @item dimensions: (_) @expr.builtin)
  (local_variable_declaration type: (_) @item declarator: (_ dimensions: (_) @expr.builtin))] (#set! name "array"))
((class_literal (_) @item "class" @expr.builtin) (#set! name "Class"))
((enum_declaration "enum" @expr.builtin name: (_) @item) (#set! name "Enum"))
