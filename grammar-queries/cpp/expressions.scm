; What C++ adds to the values and types of C. Overloads tell a pointer from its target, so here it is a type of its own.

(this) @expr.this

; `a::b::c` nests to the right, so each name takes the scope before it as its owner.
((qualified_identifier scope: (_) @of name: [
    (type_identifier) @expr.path
    (template_type name: (_) @expr.path)
    (qualified_identifier scope: [(namespace_identifier) @expr.path (template_type name: (_) @expr.path)])])
  (#set! want type))
(qualified_identifier scope: (_) @of name: [
  [(identifier) (field_identifier) (operator_name) (destructor_name)] @expr.path
  (template_function name: (_) @expr.path)
  (dependent_name (_ name: (_) @expr.path))])
((qualified_identifier !scope name: [(identifier) @expr.name (template_function name: (_) @expr.name)]) (#set! reach file))
((qualified_identifier !scope name: [(type_identifier) @expr.name (qualified_identifier scope: (namespace_identifier) @expr.name)])
  (#set! reach file) (#set! want type))
((namespace_identifier) @expr.name (#set! want type))
((using_declaration "namespace" (identifier) @expr.name) (#set! want type))
[(destructor_name (_) @ignore) (operator_name (_) @ignore)]

(field_expression argument: (this) @of field: [(field_identifier) @name (template_method name: (_) @name)]) @expr.member
((field_expression argument: (_) @of operator: "->"
   field: [(field_identifier) @name (template_method name: (_) @name) (dependent_name (_ name: (_) @name))]) @expr.member
  (#set! via "operator->"))
(field_expression argument: (_) @of operator: "." field: [(template_method name: (_) @name) (dependent_name (_ name: (_) @name))]) @expr.member
(field_expression field: (qualified_identifier) @of) @expr.same

((call_expression function: (template_function name: (_) @_name @ignore arguments: (_ (_) @type))) @expr.instance
  (#any-of? @_name "static_cast" "dynamic_cast" "reinterpret_cast" "const_cast"))
(call_expression function: (primitive_type) @type) @expr.instance
(compound_literal_expression type: [(type_identifier) (qualified_identifier) (template_type)] @callee value: (_ (_)* @item)) @expr.call
(new_expression "new" @expr.call type: [(type_identifier) (qualified_identifier) (template_type)] @callee arguments: (_ (_)* @item)?)
(new_expression "new" @expr.instance type: (_) @type)
([(new_expression "new" @item) (pointer_expression operator: "&" argument: (_) @item)] @expr.literal (#set! name "pointer_"))
(pointer_expression argument: (this) @of) @expr.same
((pointer_expression argument: (_) @of) @expr.same (#set! via "operator*"))
((subscript_expression argument: (_) @of) @expr.same (#set! via "operator[]"))
(lambda_expression declarator: (abstract_function_declarator (trailing_return_type (_) @type))? body: (_) @body) @expr.closure
(parameter_pack_expansion pattern: (_) @of) @expr.spread

[(template_type name: (_) @of arguments: (_ (_)* @item)) (template_function name: (_) @of arguments: (_ (_)* @item))] @expr.apply
(type_descriptor type: (_) @of declarator: (_) @pattern) @expr.same
(decltype (_) @of) @expr.type-of
[(qualified_identifier name: (_) @of) (dependent_name (_) @of) (dependent_type (_) @of) (class_specifier name: (_) @of)
 (condition_clause value: (_) @of) (co_await_expression argument: (_) @of)] @expr.same

((primitive_type) @_text @expr.builtin (#any-of? @_text "int" "int32_t") (#set! name "int_"))
([(primitive_type) (sized_type_specifier)] @_text @expr.builtin (#any-of? @_text "unsigned" "unsigned int" "uint32_t") (#set! name "unsigned_"))
([(primitive_type) (sized_type_specifier)] @_text @expr.builtin (#any-of? @_text "long" "long long" "int64_t" "ssize_t" "ptrdiff_t") (#set! name "long_"))
([(primitive_type) (sized_type_specifier)] @_text @expr.builtin (#any-of? @_text "unsigned long" "unsigned long long" "uint64_t" "size_t") (#set! name "size_"))
((primitive_type) @_text @expr.builtin (#eq? @_text "bool") (#set! name "bool_"))
((primitive_type) @_text @expr.builtin (#eq? @_text "char") (#set! name "char_"))
((primitive_type) @_text @expr.builtin (#eq? @_text "float") (#set! name "float_"))
((primitive_type) @_text @expr.builtin (#eq? @_text "double") (#set! name "double_"))
((primitive_type) @_text @expr.builtin (#eq? @_text "void"))
([(primitive_type) (sized_type_specifier)] @expr.builtin (#set! name "number_"))

((number_literal) @_text @expr.literal (#match? @_text "\\..*[fF]$") (#set! name "float_"))
((number_literal) @_text @expr.literal (#match? @_text "\\.") (#set! name "double_"))
((number_literal) @_text @expr.literal (#match? @_text "[uU]$") (#set! name "unsigned_"))
((number_literal) @expr.literal (#set! name "int_"))
((sizeof_expression) @expr.literal (#set! name "size_"))
((char_literal) @expr.literal (#set! name "char_"))
([(string_literal) (raw_string_literal) (concatenated_string)] @expr.literal (#set! name "chars_"))
((null) @expr.literal (#set! name "pointer_"))
([(true) (false) (unary_expression operator: "!") (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])] @expr.literal (#set! name "bool_"))
[(unary_expression argument: (_) @of) (binary_expression left: (_) @of operator: ["*" "/" "%" "&" "|" "<<" ">>"])] @expr.same
