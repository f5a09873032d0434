; CFML's values and types. A component is named by its path, whole.

((identifier) @_scope @expr.this (#match? @_scope "(?i)^(variables|this)$"))
((identifier) @_scope @expr.super (#match? @_scope "(?i)^super$"))
((identifier) @_scope @ignore (#match? @_scope "(?i)^(arguments|local|application|session|request|server|url|form|cgi|cookie|client|attributes|caller)$"))
(this) @expr.this
(super) @expr.super
(null) @expr.nothing

([(function_declaration [(path) (identifier)] @_type @expr.unknown . name: (_)) (parameter_type (_) @_type @expr.unknown) (property_declaration type: (_) @_type @expr.unknown)]
  (#match? @_type "(?i)^(any|array|binary|boolean|component|date|function|guid|numeric|query|string|struct|uuid|void|xml)$"))
([(function_declaration [(path) (identifier)] @expr.name . name: (_)) (parameter_type (_) @expr.name) (property_declaration type: (_) @expr.name)
  (new_expression constructor: [(identifier) (member_expression) (string)] @expr.name) (member_expression object: (_) @expr.name static_chain: (_))]
  (#set! want type))
([(component_attribute . (identifier) @_name . (_) @_type @expr.name) (function_declaration (assignment_expression left: (_) @_name right: (_) @_type @expr.name))]
  (#match? @_name "(?i)^(extends|implements|type|inject|returntype)$") (#match? @_type "^\\W?[\\w.]+\\W?$")
  (#not-match? @_type "(?i)^\\W?(any|array|binary|boolean|component|date|function|guid|numeric|query|string|struct|uuid|void|xml)\\W?$") (#set! want type))
[(path (_) @ignore) (new_expression constructor: (member_expression (_) @ignore)) (member_expression object: (member_expression (_) @ignore) static_chain: (_))
 (tag_statement tag: (_) @ignore) (tag_statement arguments: (assignment_expression left: (_) @ignore)) (catch_type) @ignore]

; `createObject` makes an object without running `init`.
((call_expression function: (_) @_create @ignore arguments: (_ . (string) @_sort . (string) @type @expr.name)) @expr.instance
  (#match? @_create "(?i)^createObject$") (#match? @_sort "(?i)^.component.$") (#not-match? @type "#") (#set! want type))
((call_expression function: (_) @_create @ignore arguments: (_ . (string) @type @expr.name .)) @expr.instance
  (#match? @_create "(?i)^createObject$") (#not-match? @type "#") (#set! want type))
((member_expression object: (_) @type static_chain: (_) property: (_) @_name) @expr.instance (#eq? @_name ""))

((member_expression object: (identifier) @_scope property: (_) @name) @expr.name (#match? @_scope "(?i)^(arguments|local)$"))
(member_expression object: (_) @of property: (_) @name) @expr.member
(identifier) @expr.name
(call_expression function: (_) @callee arguments: (_ (_)* @item)) @expr.call
(new_expression constructor: (_) @callee arguments: (_ (_)* @item)?) @expr.call
(arguments [(assignment_expression left: (identifier) @name right: (_) @value) (pair key: (_) @name value: (_) @value)] @expr.named)
(spread_element (_) @of) @expr.spread
[(function_expression body: (_) @body) (arrow_function body: [(statement_block) @body (_) @body @value])] @expr.closure
[(ternary_expression consequence: (_) @item alternative: (_) @item) (elvis_expression condition: (_) @item alternative: (_) @item)] @expr.either
[(parenthesized_expression (_) @of) (hash_expression (_) @of)] @expr.same
