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
