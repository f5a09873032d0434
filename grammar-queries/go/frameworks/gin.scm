; when: gin-gonic/gin

((call_expression
   function: (selector_expression operand: (_) @of field: (_) @method)
   arguments: (argument_list . (_) @path (_)+ @value) @route)
  (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Any") (#not-any-of? @of "slog" "zap" "lo" "slices"))
((call_expression
   function: (selector_expression operand: (_) @of field: (_) @_add)
   arguments: (argument_list . [(composite_literal body: (_ (_)* @method)) (_) @method] . (_) @path (_)+ @value) @route)
  (#any-of? @_add "Handle" "Match") (#match? @method "^\"[A-Z]+\"$|^http\\.Method"))
((call_expression
   function: (selector_expression operand: (_) @of field: (_) @_group)
   arguments: (argument_list . (_) @path (_)* @middleware)) @mount
  (#match? @_group "^(Sub|New)?Group$") (#not-eq? @of "slog"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_use) arguments: (argument_list (_)* @middleware)) @use (#eq? @_use "Use"))

((call_expression function: (_) @_make) @router (#any-of? @_make "gin.New" "gin.Default"))
((parameter_declaration name: (_) @router type: (_) @_type) (#match? @_type "gin\\.(Engine|RouterGroup|IRoute)"))
(call_expression function: (_) @callee arguments: (argument_list (_)+ @item)) @handover

; The path `/` adds its slash to a prefix.
((argument_list . (interpreted_string_literal) @_path) @also (#eq? @_path "\"/\"") (#set! is verbatim))
