; C's values and types. A pointer or an array is the same as what it holds.

(identifier) @expr.name
((type_identifier) @expr.name (#set! want type))
((field_expression argument: (_) @of field: (field_identifier) @name) @expr.member)
(call_expression function: (_) @callee arguments: (argument_list (_)* @item)) @expr.call
[(cast_expression type: (_) @type) (compound_literal_expression type: (_) @type)] @expr.instance
(conditional_expression consequence: (_)? @item alternative: (_) @item) @expr.either

[(parenthesized_expression (_) @of) (pointer_expression argument: (_) @of) (subscript_expression argument: (_) @of)
 (assignment_expression left: (_) @of) (comma_expression right: (_) @of) (update_expression argument: (_) @of)
 (binary_expression left: (_) @of operator: ["+" "-"]) (type_descriptor type: (_) @of)
 (struct_specifier name: (_) @of) (union_specifier name: (_) @of) (enum_specifier name: (_) @of)] @expr.same

; A type without a name is that of its variable. Without a variable, its members are those of the type around it.
[(declaration type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @expr.class declarator: (_))
 (field_declaration type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @expr.class declarator: (_))
 (type_definition type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @expr.class . declarator: (pointer_declarator))]

; `.field = value` sets a field of the declared type.
[(declaration type: (_) @type declarator: (init_declarator value: [
    (initializer_list (initializer_pair . designator: (field_designator (_) @name) @expr.member))
    (initializer_list (initializer_list (initializer_pair . designator: (field_designator (_) @name) @expr.member)))
    (initializer_list (initializer_pair designator: (subscript_designator)
      value: (initializer_list (initializer_pair . designator: (field_designator (_) @name) @expr.member))))]))
 (compound_literal_expression type: (_) @type value: (initializer_list (initializer_pair . designator: (field_designator (_) @name) @expr.member)))]
(initializer_pair . designator: (field_designator) @pattern @assignment)
(initializer_pair . designator: (field_designator) @of . value: (initializer_list (initializer_pair . designator: (field_designator (_) @name) @expr.member)))
