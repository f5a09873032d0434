; Python's values and annotations.

((call function: (identifier) @name) @expr.super (#eq? @name "super"))
((call function: (_) @_cast arguments: (argument_list . (_) @type)) @expr.instance (#any-of? @_cast "cast" "typing.cast" "t.cast"))
(call function: (_) @callee arguments: [(argument_list (_)* @item) (generator_expression) @item]) @expr.call
(keyword_argument name: (_) @name value: (_) @value) @expr.named
[(list_splat (_) @of) (dictionary_splat (_) @of)] @expr.spread

((type [(identifier) (attribute)] @_name @expr.this) (#match? @_name "^(\\w+\\.)?Self$") (#set! want type))
((attribute object: (_) @of attribute: (_) @name) @expr.type-of (#eq? @name "__class__"))
(identifier) @expr.name
(attribute object: (_) @of attribute: (_) @name) @expr.member
(member_type (_) @of (identifier) @name) @expr.member
(class_pattern (dotted_name . (identifier) @of .) @expr.same)
(lambda body: (_) @value @body) @expr.closure
(none) @expr.nothing

[(type (_) @of) (parenthesized_expression (_) @of) (await (_) @of) (assignment right: (_) @of) (named_expression value: (_) @of)] @expr.same
[(conditional_expression . (_) @item (_) @item .) (union_type (_)* @item) (boolean_operator left: (_) @item right: (_) @item)] @expr.either
(binary_operator left: (_) @item operator: "|" right: (_) @item) @expr.either
(binary_operator left: (list) @item operator: "+" right: (_) @item) @expr.either
(binary_operator left: [(string) (list)] @of) @expr.same

; Generics and subscripts

([(generic_type (identifier) @_name (type_parameter) @ignore) (subscript value: (_) @_name subscript: (string) @ignore)]
  (#eq? @_name "Literal"))
((generic_type (identifier) @_name (type_parameter (type) @item (type (ellipsis)))) @expr.builtin
  (#any-of? @_name "tuple" "Tuple") (#set! name "tuple"))
((generic_type (identifier) @_name (type_parameter (type)* @item)) @expr.tuple (#any-of? @_name "tuple" "Tuple"))
((subscript value: (identifier) @_name subscript: (_)* @item) @expr.tuple (#any-of? @_name "tuple" "Tuple"))
(generic_type (identifier) @of (type_parameter (type)* @item)) @expr.apply
(subscript value: (_) @of subscript: (slice)) @expr.same
(subscript value: (_) @of subscript: (_)* @item) @expr.apply

; Literals

(string (type) @of) @expr.same
([(string) (concatenated_string)] @expr.literal (#set! name "str"))
((integer) @expr.literal (#set! name "int"))
((float) @expr.literal (#set! name "float"))
([(true) (false) (comparison_operator) (not_operator)] @expr.literal (#set! name "bool"))
[(tuple (_)* @item) (expression_list (_)* @item)] @expr.tuple
([(list (_)* @element) (list_comprehension body: (_) @item)] @expr.literal (#set! name "list"))
([(set (_)* @element) (set_comprehension body: (_) @item)] @expr.literal (#set! name "set"))
((generator_expression body: (_) @item) @expr.literal (#set! name "Iterator"))
([(dictionary [(pair key: (_) @index value: (_) @element) (dictionary_splat) @index @element]*)
  (dictionary_comprehension body: (pair key: (_) @item value: (_) @item))] @expr.literal
  (#set! name "dict"))

; A docstring.
(expression_statement . (string) .) @prose
