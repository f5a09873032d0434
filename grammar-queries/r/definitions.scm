; What an R file defines and imports.

(comment) @comment

((call function: (_) @_source arguments: (arguments . (argument value: (string) @module))) @import (#eq? @_source "source") (#set! is glob))
((call function: (_) @_load arguments: (arguments . (argument !name value: [(identifier) (string)] @module))) @import
  (#any-of? @_load "library" "require"))
(namespace_operator lhs: (_) @module @import @expr.module)

(binary_operator lhs: [(identifier) (string)] @name operator: ["<-" "=" "<<-"] rhs: (function_definition) @value) @definition.function
((binary_operator lhs: (_) @_name rhs: (function_definition)) @also (#match? @_name "^\\.on(Load|Attach|Unload)$") (#set! is entry))
((call function: (_) @_generic arguments: (arguments . (argument value: (string) @name))) @definition.function (#eq? @_generic "setGeneric"))
(parameter name: (identifier) @name default: (_)? @value) @parameter
((parameter name: (dots)) @parameter (#set! is rest))

; R6 and reference classes list their members.

((binary_operator lhs: (identifier) @name rhs: (call function: (_) @_maker arguments: (_) @body)) @definition.class
  (#match? @_maker "(R6Class|setRefClass)$"))
((binary_operator rhs: (call arguments: (arguments (argument name: (_) @_key value: (identifier) @base)))) @also (#eq? @_key "inherit"))
((argument name: (_) @_group value: (call arguments: (arguments (argument name: (_) @name value: (function_definition) @value) @definition.function)))
  (#any-of? @_group "public" "private" "active" "methods"))
((argument name: (_) @_group value: (call arguments: (arguments (argument) @also))) (#eq? @_group "private") (#set! visibility private))
((argument name: (_) @_name value: (function_definition)) @also (#eq? @_name "initialize") (#set! is constructor))
((argument name: (_) @_group value: (call arguments: (arguments (argument name: (_) @name) @binding))) (#any-of? @_group "public" "private"))

(binary_operator lhs: (_) @pattern operator: "<<-" rhs: (_) @value) @assignment
[(binary_operator lhs: (_) @pattern operator: ["<-" "="] rhs: (_) @value) (binary_operator lhs: (_) @value operator: "->" rhs: (_) @pattern)] @binding
(for_statement variable: (_) @name @binding)
((call function: (_) @_scope) @scope (#any-of? @_scope "test_that" "local" "describe" "it"))
(program (for_statement) @scope)
(function_definition body: (braced_expression (_) @value @return .))
