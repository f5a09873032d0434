; What a Scala file defines and imports.

[(comment) (block_comment)] @comment
((access_modifier (access_qualifier) @ignore) @modifier (#set! visibility internal))
[(access_modifier) @modifier (modifiers ["abstract" "final"] @modifier)]
((annotation name: (_) @value) @decorator (#eq? @value "main") (#set! is entry))
((annotation name: (_) @value) @decorator (#eq? @value "Test") (#set! is test entry))
(annotation name: (_) @value) @decorator
[(self_type . (identifier) @ignore) (package_clause name: (_) @ignore body: (_))]

[(package_clause name: (_) @name body: (_) @body) (package_object name: (_) @name body: (_) @body)] @definition.module
(package_clause name: (_) @name !body) @package
; In a chain of package clauses, the members of the outer package stay in view.
(compilation_unit (package_clause name: (_) @module !body) @import . (package_clause) (#set! is glob))

; The parts of an import's path are siblings, and each is an expression for the path up to it.
[(import_declaration) (export_declaration)] @import-group
(import_declaration path: (identifier) @value @import .)
(import_declaration path: (identifier) @value @import . ",")
(import_declaration (namespace_selectors (identifier) @value @import))
[(arrow_renamed_identifier name: (_) @value alias: (identifier) @alias) (as_renamed_identifier name: (_) @value alias: (identifier) @alias)] @import
((import_declaration path: (identifier) @value . [(namespace_wildcard) @import (namespace_selectors (namespace_wildcard) @import)]) (#set! is glob))

; Types. A class and its companion are parts of one.

([(class_definition name: (_) @name body: (_)? @body) (full_enum_case name: (_) @name)] @definition.class (#set! is partial))
((object_definition name: (_) @name body: (_)? @body) @definition.class (#set! is partial static))
((given_definition name: (_) @name return_type: (_) @base body: [(template_body) (with_template_body)] @body) @definition.class (#set! is static))
((trait_definition name: (_) @name body: (_)? @body) @definition.trait (#set! is partial))
((enum_definition name: (_) @name body: (_) @body) @definition.enum (#set! is partial))
(enum_definition name: (_) @type body: (_ (_ (simple_enum_case name: (_) @name) @binding)) (#set! is constant))
(type_definition name: (_) @name type: (_)? @type) @definition.type
(_ extend: (extends_clause type: (_)* @base)) @also
(trait_definition body: (_ (self_type (_) . (_) @base))) @also
((object_definition extend: (_ type: (_) @_base)) @also (#eq? @_base "App") (#set! is entry))
[(type_parameters name: (identifier) @name @type-parameter . (upper_bound type: (_) @type)?)
 (covariant_type_parameter name: (_) @name (upper_bound type: (_) @type)?) @type-parameter
 (contravariant_type_parameter name: (_) @name) @type-parameter]

; Functions. One without brackets is read like a field.

((function_definition name: (_) @name body: (_) @body) @definition.method (#eq? @name "this") (#set! is constructor))
[(function_definition name: (_) @name (parameters . "(" . "implicit")? return_type: (_)? @type body: (_) @body @value)
 (function_declaration name: (_) @name return_type: (_)? @type)] @definition.function
((function_declaration) @also (#set! is abstract))
([(function_definition name: (_) . (type_parameters)? . [":" "=" (parameters . "(" . ["implicit" "using"])])
  (function_declaration name: (_) . (type_parameters)? . [":" (parameters . "(" . ["implicit" "using"])])] @also (#set! is property))
(object_definition body: (_ (function_definition name: (_) @_name (#eq? @_name "main") (#set! is entry)) @also))
(class_definition (modifiers "implicit") class_parameters: (_ . (class_parameter type: (_) @receiver)) body: (_ (function_definition) @also) (#set! is receiver))
(extension_definition parameters: (parameters . (parameter type: (_) @receiver)) body: (function_definition) @also (#set! is receiver))

; Parameters and variables

[(block) (indented_block) (case_clause) (for_expression) (extension_definition)] @scope
[(extension_definition (parameters (parameter name: (_) @name type: (_) @type) @binding))]
([(_ (parameters (parameter name: (_) @name type: (repeated_parameter_type type: (_) @type)) @parameter))
  (class_parameter name: (_) @name type: (repeated_parameter_type type: (_) @type)) @parameter] (#set! is rest))
; Implicit parameters go unwritten, so they must not take the arguments that are meant for a longer overload.
(parameters ["implicit" "using"] (parameter name: (_) @name type: (_) @type) @binding)
([(function_definition (parameters (parameter name: (_) @name type: (_) @type default_value: (_)? @value) @parameter) @_list)
  (function_declaration (parameters (parameter name: (_) @name type: (_) @type default_value: (_)? @value) @parameter) @_list)]
  (#not-match? @_list "^\\(\\s*(implicit|using)\\s"))
(class_parameter name: (_) @name type: (_) @type default_value: (_)? @value) @parameter
(class_parameters ["implicit" "using"] (class_parameter) @also (#set! is optional))
([(class_parameter ["val" "var"]) @also (class_definition "case" (class_parameters (class_parameter) @also)) (full_enum_case (_ (class_parameter) @also))]
  (#set! is field))
[(lambda_expression parameters: (identifier) @name @parameter) (lambda_expression parameters: (wildcard) @parameter)
 (binding name: (_)? @name type: (_)? @type) @parameter (parameter_types (_) @type @parameter)]
; `_.name` and a block of cases are closures whose parameter has no name.
((call_expression arguments: (_ . ["(" "{"] @parameter) @_text) (#match? @_text "^[({]\\s*_\\.") (#set! name "_"))
(call_expression arguments: (case_block . "{" @parameter) (#set! name "_"))

[(val_definition pattern: (_) @pattern type: (_)? @type value: (_) @value) (var_definition pattern: (_) @pattern type: (_)? @type value: (_) @value)
 (val_declaration name: (_) @name type: (_) @type) (var_declaration name: (_) @name type: (_) @type)
 (given_definition name: (_) @name return_type: (_) @type) (enumerator . (_) @pattern "=" (_) @value)] @binding
((enumerator . (_) @pattern "<-" (_) @value) @binding (#set! via "head"))
[(typed_pattern pattern: (identifier) @name type: (_) @type) (capture_pattern name: (_) @name pattern: (case_class_pattern type: (_) @type)?)] @binding
(match_expression value: (_) @value body: (_ (case_clause pattern: (_) @pattern) @binding))
(call_expression arguments: (case_block . "{" @value (case_clause pattern: (_) @pattern) @binding))
(case_clause pattern: (_) @pattern) @binding
(assignment_expression left: (_) @pattern) @assignment
(return_expression (_) @value) @return

[(val_definition pattern: (identifier) @pattern.name) (var_definition pattern: (identifier) @pattern.name)]
((identifier) @_name @pattern.value (#match? @_name "^[A-Z`]"))
[(typed_pattern) (stable_identifier) (wildcard)] @pattern.value
(tuple_pattern (_)* @item) @pattern.tuple
(case_class_pattern type: (_) @type pattern: (_)* @item) @pattern.case
[(capture_pattern pattern: (_) @of) (repeat_pattern pattern: (_) @of) (identifiers (_)* @of)] @pattern.same
((infix_pattern left: (_) @item right: (_) @item) @pattern.tuple)
