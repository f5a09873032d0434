; What a Zig file defines and imports.

(comment) @comment
("pub" @modifier (#set! visibility public))
("export" @modifier (#set! visibility public) (#set! is entry))

((variable_declaration (identifier) @alias . (builtin_function (builtin_identifier) @_import (arguments (string) @module))) @import
  (#eq? @_import "@import"))
((variable_declaration (identifier) @alias . (field_expression object: (builtin_function (builtin_identifier) @_import (arguments (string) @module)) member: (_) @name)) @import
  (#eq? @_import "@import"))
((using_namespace_declaration (builtin_function (arguments (string) @module))) @import (#set! is glob))
((source_file (variable_declaration (identifier) @alias . (field_expression object: (_) member: (_) @_name) @value) @import) (#eq? @alias @_name))
((builtin_function (builtin_identifier) @_import (arguments (string) @module)) @import @expr.module (#eq? @_import "@import"))

((function_declaration name: (_) @name type: (_) @_type body: (_) @body) @definition.function (#eq? @_type "type"))
(function_declaration name: (_) @name type: (_)? @type body: (_)? @body) @definition.function
(source_file (function_declaration name: (_) @_name (#eq? @_name "main") (#set! is entry)) @also)
((test_declaration (string) @name (block) @body) @definition.function (#set! is test entry file-local))
((test_declaration (block) @body) @definition.function (#set! name "test") (#set! is test entry))
(parameter name: (_)? @name type: (_) @type) @parameter

(variable_declaration (identifier) @name . [(struct_declaration) (union_declaration) (opaque_declaration)] @value) @definition.struct
(variable_declaration (identifier) @name . [(enum_declaration) (error_set_declaration)] @value) @definition.enum
([(enum_declaration (container_field name: (_) @name) @binding) (error_set_declaration (identifier) @name @binding)]
  (#set! is constant) (#set! visibility public))
((container_field name: (_) @name type: (_)? @type) @binding (#set! visibility public))

(variable_declaration ["const" "var"] . (identifier) @name type: (_)? @type "=" . _ @value) @binding
(variable_declaration "const" @modifier (#set! is constant))
((variable_declaration . (_) @pattern) @_text @assignment (#not-match? @_text "^(\\w+\\s+)*(const|var)\\s"))
(assignment_expression left: (_) @pattern) @assignment
((identifier) @_name @ignore (#eq? @_name "_"))
[(if_statement condition: (_) @value (payload . (identifier) @name @binding))
 (if_expression condition: (_) @value (payload . (identifier) @name @binding))
 (while_statement condition: (_) @value (payload . (identifier) @name @binding))]
(payload (identifier) @name @binding)
[(block) (if_statement) (for_statement) (while_statement) (switch_case) (catch_expression)] @scope
[(block_label) (break_label)] @ignore
(return_expression (_) @value) @return
