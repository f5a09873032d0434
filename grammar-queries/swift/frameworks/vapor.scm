; when: import Vapor

((call_expression
   (navigation_expression target: (_) @of suffix: (navigation_suffix suffix: (_) @method))
   (call_suffix (value_arguments (value_argument !name value: (line_string_literal) @path)*)? (lambda_literal)) @route)
  (#any-of? @method "get" "post" "put" "patch" "delete"))
((call_expression
   (navigation_expression target: (_) @of suffix: (navigation_suffix suffix: (_) @method))
   (call_suffix (value_arguments (value_argument name: (_) @_use value: (_) @value))) @route)
  (#any-of? @method "get" "post" "put" "patch" "delete") (#eq? @_use "use"))
((call_expression
   (navigation_expression suffix: (navigation_suffix suffix: (_) @_verb))
   (call_suffix (value_arguments (value_argument !name value: (line_string_literal) @path)+) .) @also)
  (#any-of? @_verb "get" "post" "put" "patch" "delete"))
((call_expression
   (navigation_expression target: (_) @of suffix: (navigation_suffix suffix: (_) @_group))
   (call_suffix (value_arguments (value_argument !name value: (line_string_literal) @path)*))) @mount
  (#any-of? @_group "grouped" "group"))
((call_expression
   (navigation_expression suffix: (navigation_suffix suffix: (_) @_group))
   (call_suffix (value_arguments (value_argument !name value: [(call_expression) (simple_identifier)] @middleware)+))) @also
  (#any-of? @_group "grouped" "group") (#set! via respond authenticate))
((call_expression
   (navigation_expression target: (navigation_expression target: (_) @of suffix: (_) @_all) suffix: (_) @_use)
   (call_suffix (value_arguments . (value_argument value: (_) @middleware)))) @use
  (#eq? @_all ".middleware") (#eq? @_use ".use") (#set! via respond) (#set! is hoisted))
((call_expression
   (navigation_expression target: (_) @of suffix: (_) @_register)
   (call_suffix (value_arguments . (value_argument name: (_) @_label value: (_) @value)))) @mount
  (#eq? @_register ".register") (#eq? @_label "collection"))
