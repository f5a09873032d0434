; when: "(html|text)/template"|\.(HTML|Render|ExecuteTemplate)\(|\]\.Execute\(|\.(html|tmpl|gohtml)"

; A name is that of a file, or one that a template defines.
((call_expression function: (selector_expression field: (_) @_render) arguments: (argument_list . (_) . (interpreted_string_literal) @key . (_))) @requests
  (#any-of? @_render "ExecuteTemplate" "HTML" "Render") (#set! channel "template") (#set! file "{}" "{}.*") (#set! is optional))
((call_expression function: (selector_expression field: (_) @_render) arguments: (argument_list . (_) . (_) @key . (_))) @requests
  (#eq? @_render "ExecuteTemplate") (#set! channel "template") (#set! file "{}"))
((call_expression function: (selector_expression field: (_) @_render) arguments: (argument_list . (interpreted_string_literal) @key)) @requests
  (#eq? @_render "Render") (#set! channel "template") (#set! is optional)
  (#set! file "views/{}.*" "templates/{}.*" "{}.html" "{}.tmpl" "{}.gohtml"))
; A table of the parsed files, by their names.
((call_expression function: (selector_expression operand: (index_expression index: (_) @key) field: (_) @_render) arguments: (argument_list . (_) . (_) .)) @requests
  (#eq? @_render "Execute") (#set! channel "template") (#set! file "{}") (#set! is hidden))
; The project's own function around one of those.
((call_expression function: (_) @_render arguments: (argument_list (interpreted_string_literal) @key)) @requests
  (#match? @_render "(?i)(html|render|template)\\w*$") (#match? @key "\\.(html|tmpl|gohtml).$") (#set! channel "template") (#set! file "{}") (#set! is optional))
((call_expression function: (selector_expression field: (_) @_parse) arguments: (argument_list (interpreted_string_literal) @key @requests))
  (#any-of? @_parse "ParseFiles" "ParseFS") (#set! channel "template") (#set! key "^[./]*([^*]+)$") (#set! file "$1") (#set! is optional))

; What the dot is, or the keys of the map that it is.
((call_expression function: (selector_expression operand: (_) @of field: (_) @_render)
   arguments: (argument_list (composite_literal body: (_ (keyed_element key: (_ (interpreted_string_literal) @key) value: (_ (_) @value)) @gives))))
  (#any-of? @_render "Execute" "ExecuteTemplate" "HTML" "Render"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_render) arguments: (argument_list (_) (_) @value @gives .))
  (#any-of? @_render "Execute" "ExecuteTemplate" "HTML" "Render"))
(short_var_declaration left: (_ (identifier) @of)
  right: (_ (composite_literal body: (_ (keyed_element key: (_ (interpreted_string_literal) @key) value: (_ (_) @value)) @gives))))
(assignment_statement left: (_ (index_expression operand: (identifier) @of index: (interpreted_string_literal) @key)) right: (_ (_) @value)) @gives
((call_expression function: (selector_expression operand: (identifier) @of field: (_) @_set)
   arguments: (argument_list . (interpreted_string_literal) @key . (_) @value .)) @gives (#eq? @_set "Set"))

((composite_literal type: (_) @_type body: (_ (keyed_element key: (_ (interpreted_string_literal) @key) value: (_ (_) @value)) @provides))
  (#match? @_type "FuncMap$") (#set! channel "helper"))
