; What a shell script defines, reads and runs.

(comment) @comment
((program . (comment) @_first) @also (#match? @_first "^#!") (#set! is entry))
(function_definition name: (_) @name body: (_) @body) @definition.function

((command name: (_) @_source . argument: (_) @module) @import (#any-of? @_source "source" ".") (#set! is glob))
((command name: (command_name) @module) @import (#match? @module "(\\.(ba)?sh|^[\"']?(\\.\\.?|\\$.*)/[\\w/-]+)[\"']?$") (#set! is deferred))

; An assignment before a command declares nothing. A variable in capitals is global, unless it is declared local.
(command (variable_assignment) @binding)
((declaration_command ["local" "declare" "typeset"] [(variable_assignment name: (variable_name) @name) (variable_name) @name] @binding))
((variable_assignment name: (variable_name) @name) @binding (#match? @name "^[A-Z]") (#set! reach file))
(variable_assignment name: (variable_name) @name) @binding
(declaration_command "readonly" (variable_assignment) @also (#set! is constant))
; The programs that a script starts read these.
(declaration_command "export" (variable_assignment) @also (#set! is hook))
((variable_assignment name: (_) @_name) @also (#any-of? @_name "PATH" "HOME" "IFS" "LANG" "TZ") (#set! is hook))
(for_statement variable: (_) @name @binding)
(for_statement) @scope
((command name: (_) @_read argument: (word) @name @binding) (#eq? @_read "read") (#match? @name "^\\w+$"))

((command name: (command_name (word) @callee)) @expr.call (#match? @callee "^[\\w:.-]+$"))
((command_name (word) @_name @expr.name) (#match? @_name "^\\w[\\w:.-]*$") (#set! want method))
((command name: (_) @_trap . argument: [(word) (raw_string)] @_name @expr.name)
  (#eq? @_trap "trap") (#match? @_name "^'?\\w+'?$") (#set! want method))
([(simple_expansion (variable_name) @_name @expr.name) (expansion (variable_name) @_name @expr.name)
  (subscript name: (_) @_name @expr.name)]
  (#not-match? @_name "^\\d") (#set! want field))
