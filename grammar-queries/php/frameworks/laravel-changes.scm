; with: laravel/framework illuminate/database
; else: Illuminate\\|\\Models\\
; when: (::|->)(create|update|fill|forceFill|forceCreate)\(\$\w+\)

; The keys of a literal array that a later statement of its block hands to a model.
((compound_statement
   (expression_statement [(assignment_expression left: (variable_name) @_name right: (array_creation_expression (_ . (string) @key @field . (_))))
     (assignment_expression left: (subscript_expression . (variable_name) @_name . (string) @key @field))])
   (_ [(member_call_expression object: (_) @of name: (_) @_method arguments: (_ . (argument (variable_name) @_given)))
       (scoped_call_expression scope: (_) @of name: (_) @_method arguments: (_ . (argument (variable_name) @_given)))
       (assignment_expression right: (scoped_call_expression scope: (_) @of name: (_) @_method arguments: (_ . (argument (variable_name) @_given))))]))
  (#eq? @_name @_given) (#any-of? @_method "create" "update" "fill" "forceFill" "forceCreate") (#set! owner "@of model") (#set! is write))
