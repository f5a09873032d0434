; when: (page)

((export_statement
   declaration: [(function_declaration name: (_) @method @handler)
                 (lexical_declaration (variable_declarator name: (_) @method @handler))]) @route
  (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "ALL"))
((export_specifier name: (_) @value alias: (_) @method) @route (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS"))
((export_specifier name: (_) @value @method !alias) @route (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS"))
(export_statement "default" declaration: (_ name: (_) @handler)) @route
(export_statement "default" value: [(arrow_function) (function_expression)]) @handler @route
(export_statement "default" value: [(identifier) @value (call_expression)]) @route
