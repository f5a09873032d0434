; What a Lua or Luau file defines and imports.

(comment) @comment
("local" @modifier (#set! visibility private) (#set! is file-local))
(variable_declaration (assignment_statement) @also) @extent

; Imports

((assignment_statement
   (variable_list . name: (identifier) @alias .)
   (expression_list . (function_call name: (_) @_require arguments: (arguments . (string) @module)) .)) @import
  (#eq? @_require "require") (#set! name "default"))
((assignment_statement
   (variable_list . name: (identifier) @alias)
   (expression_list . (function_call name: (_) @_require arguments: (arguments . (dot_index_expression) @module)) .)) @import
  (#eq? @_require "require") (#set! name "default") (#set! prefix "instance:"))
((assignment_statement
   (variable_list . name: (identifier) @alias .)
   (expression_list . (dot_index_expression table: (function_call name: (_) @_require arguments: (arguments . (string) @module)) field: (_) @name) .)) @import
  (#eq? @_require "require"))
((function_call name: (_) @_require arguments: (arguments . (string) @module)) @import @expr.module (#eq? @_require "require"))
((function_call name: (_) @_require arguments: (arguments . (dot_index_expression) @module)) @import @expr.module
  (#eq? @_require "require") (#match? @module "^script\\."))
(chunk (return_statement (expression_list . (function_definition) @value)) @definition.function (#set! name "default"))
(chunk (return_statement (expression_list . [(identifier) (function_call)] @value)) @import (#set! name "default") (#set! is outward))
(chunk (return_statement (expression_list . (table_constructor) @expr.unknown)))
(chunk (return_statement (expression_list . (table_constructor (field name: (identifier) @alias value: (identifier) @value) @import))) (#set! is outward))
(chunk (return_statement (expression_list . (table_constructor (field) @also))) (#set! is outward file-local))

; Functions

(function_declaration name: (identifier) @name body: (_)? @body) @definition.function
(function_declaration
  name: [(dot_index_expression table: (_) @owner field: (_) @name) (method_index_expression table: (_) @owner method: (_) @name)] @expr.unknown
  body: (_)? @body) @definition.function
(assignment_statement (variable_list . name: (identifier) @name .) (expression_list . (function_definition) @value .)) @definition.function
((assignment_statement
   (variable_list . name: (dot_index_expression table: (identifier) @owner field: (_) @name) @expr.unknown .)
   (expression_list . (function_definition) @value .)) @definition.function
  (#not-eq? @owner "self"))
(field name: (identifier) @name value: (function_definition) @value) @definition.function
(parameters (identifier) @name @parameter)
(parameters (vararg_expression) @parameter (#set! is rest))

; A table at the top of a file is a module or a class: functions are added to it.

(chunk
  [(assignment_statement (variable_list . name: (identifier) @name .) (expression_list . (table_constructor) @body @expr.unknown .)) @definition.variable
   (variable_declaration
     (assignment_statement (variable_list . name: (identifier) @name .) (expression_list . (table_constructor) @body @expr.unknown .)) @definition.variable)])
((chunk
   [(assignment_statement (variable_list . name: (identifier) @name .) (expression_list . (function_call name: (_) @_maker) .)) @definition.class
    (variable_declaration
      (assignment_statement (variable_list . name: (identifier) @name .) (expression_list . (function_call name: (_) @_maker) .)) @definition.class)])
  (#match? @_maker "^(setmetatable|(.*[.:])?([cC]lass|subclass|extend|derive))$"))
((assignment_statement (expression_list (function_call name: (method_index_expression table: (_) @base method: (_) @_how)))) @also
  (#any-of? @_how "subclass" "extend" "derive"))
((assignment_statement
   (expression_list (function_call name: (_) @_maker arguments: (arguments (_) . [(identifier) @base (table_constructor (field name: (_) @_key value: (identifier) @base))])))) @also
  (#eq? @_maker "setmetatable") (#eq? @_key "__index"))
((chunk
   (assignment_statement
     (variable_list . name: (dot_index_expression table: (identifier) @owner field: (_) @name) @expr.unknown .)
     (expression_list . (_) @value .)) @definition.field)
  (#not-match? @name "^__"))

; Variables

(variable_declaration (assignment_statement (variable_list) @pattern (expression_list) @value) @binding)
(variable_declaration (variable_list) @pattern) @binding
(chunk (assignment_statement (variable_list) @pattern (expression_list) @value) @binding)
(field name: (identifier) @name value: (_) @value) @binding
((assignment_statement
   (variable_list . name: (dot_index_expression table: (_) @_self field: (_) @name) .) (expression_list) @value) @binding
  (#eq? @_self "self") (#set! reach class))
(block (assignment_statement (variable_list) @pattern (expression_list) @value) @assignment)
[(for_generic_clause (variable_list) @pattern) (for_numeric_clause name: (_) @name)] @binding
[(block) (for_statement)] @scope
(return_statement (expression_list . (_) @value)) @return
(variable_list . name: (_) @of .) @pattern.same
(variable_list name: (_)* @item) @pattern.tuple
(attribute) @ignore
