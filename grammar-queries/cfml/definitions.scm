; What a CFML file defines and includes. `src/languages/cfml` writes tags as the script that they amount to.

[(comment) (cf_comment)] @comment
((include_statement . (string) @module) @import (#set! is glob))
(import_statement source: (import_path (identifier) @alias .) @module) @import
(import_statement) @ignore

((component body: (_) @body) @_text @definition.interface (#match? @_text "(?i)^(<cf)?interface") (#set! name "{stem}"))
((component body: (_) @body) @definition.class (#set! name "{stem}"))
((component (component_attribute . (identifier) @_name . (_) @base)) @also (#match? @_name "(?i)^extends$"))
((component (component_attribute . (identifier) @_name . (string) @interface)) @also (#match? @_name "(?i)^implements$") (#not-match? @interface ","))
(component_attribute . (identifier) @ignore)

; Properties

((property_declaration (component_attribute . (identifier) @_name . (_) @name) (component_attribute . (identifier) @_type . (_) @type)) @binding
  (#match? @_name "(?i)^name$") (#match? @_type "(?i)^(type|inject)$"))
((property_declaration (component_attribute . (identifier) @_name . (_) @name)) @binding (#match? @_name "(?i)^name$"))
(property_declaration type: (_)? @type name: (_) @name) @binding
; The server writes their accessors.
((property_declaration (component_attribute . (identifier) @_name . (_) @name @member.method))
  (#match? @_name "(?i)^name$") (#set! names "get{Capital}" "set{Capital}"))
((property_declaration name: (_) @name @member.method) (#set! names "get{Capital}" "set{Capital}"))

; Functions

((access_type) @_word @modifier (#match? @_word "(?i)^private$") (#set! visibility protected))
((access_type) @_word @modifier (#match? @_word "(?i)^package$") (#set! visibility internal))
((access_type) @_word @modifier (#match? @_word "(?i)^remote$") (#set! is entry))
((access_type) @_word @modifier (#match? @_word "(?i)^static$") (#set! is static))
(access_type) @modifier
(function_declaration [(path) (identifier)] @type . name: (_) @name body: (_)? @body) @definition.function
(function_declaration name: (_) @name body: (_)? @body) @definition.function
((function_declaration name: (_) @_name) @also (#match? @_name "(?i)^init$") (#set! is constructor))
((function_declaration (assignment_expression left: (_) @_name right: (_) @type)) @also (#match? @_name "(?i)^returntype$"))
((function_declaration (assignment_expression left: (_) @_name right: (string (string_fragment) @doc))) @also (#match? @_name "(?i)^hint$"))
((function_declaration (assignment_expression) @_access) @also (#match? @_access "(?i)^access\\W+private") (#set! visibility protected))
((function_declaration (assignment_expression) @_access) @also (#match? @_access "(?i)^access\\W+remote") (#set! is entry))
(function_declaration (assignment_expression left: (_) @ignore))
(formal_parameters (parameter_type (_) @type) . [(identifier) @name (assignment_pattern left: (_) @name right: (_) @value)] @parameter)
(formal_parameters [(identifier) @name (assignment_pattern left: (_) @name right: (_) @value)] @parameter)
(arrow_function parameter: (_) @name @parameter)
(parameter_attribute) @ignore

; Variables. One without a scope is the component's or the page's, unless it is a local already. But one that a
; function makes an object for counts as its local, so that the object's class is known there.

((variable_declarator name: [(identifier) @name (member_expression property: (_) @name) @expr.unknown] value: (_)? @value) @binding (#set! reach function))
((assignment_expression left: (member_expression object: (_) @_scope property: (_) @name) @expr.unknown right: (_) @value) @binding
  (#match? @_scope "(?i)^local$") (#set! reach function))
((assignment_expression left: (member_expression object: (_) @_scope property: (_) @name) @expr.unknown right: (_) @value) @binding
  (#match? @_scope "(?i)^(variables|this)$") (#set! reach class))
[(program (expression_statement (assignment_expression left: (identifier) @name right: (_) @value) @binding))
 (component_body (expression_statement (assignment_expression left: (identifier) @name right: (_) @value) @binding))]
((statement_block (expression_statement (assignment_expression left: (identifier) @name right: (_) @value) @binding))
  (#match? @value "(?i)^(new\\s|createObject\\b)") (#set! reach function))
(for_in_statement kind: _ left: (identifier) @name @binding)
(catch_clause parameter: (identifier) @name @binding)
((statement_block (expression_statement (assignment_expression left: (_) @pattern right: (_) @value) @assignment))
  (#not-match? @value "(?i)^(new\\s|createObject\\b)"))
(augmented_assignment_expression left: (_) @pattern) @assignment
(return_statement (_) @value) @return
