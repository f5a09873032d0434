; when: org\.springframework\.web

((class_declaration
   (modifiers (annotation (constructor_invocation (user_type) @_mapping
     (value_arguments [(value_argument . (_) @path .) (value_argument . (identifier) @_key . (_) @path)]))))
   (class_body) @mount)
  (#eq? @_mapping "RequestMapping") (#any-of? @_key "value" "path"))
; The grammar may read the annotations of a top-level class as an expression before it.
((source_file
   [(annotated_expression (annotation) @_mapping (parenthesized_expression (_) @path))
    (annotated_expression (annotated_expression (annotation) @_mapping (parenthesized_expression (_) @path)))
    (annotated_expression (annotated_expression (annotated_expression (annotation) @_mapping (parenthesized_expression (_) @path))))]
   . (class_declaration (class_body) @mount))
  (#eq? @_mapping "@RequestMapping"))
((function_declaration (modifiers (annotation [(constructor_invocation (user_type) @method) (user_type) @method]) @route) name: (_) @handler)
  (#match? @method "^\\w*(Get|Post|Put|Patch|Delete)Mapping$")
  (#set! property "server.servlet.context-path" "spring.mvc.servlet.path" "spring.webflux.base-path"))
((function_declaration
   (modifiers (annotation
     [(constructor_invocation (user_type) @_mapping (value_arguments (value_argument . (identifier) @_key . (_) @method)?)) (user_type) @_mapping]) @route)
   name: (_) @handler)
  (#eq? @_mapping "RequestMapping") (#eq? @_key "method")
  (#set! property "server.servlet.context-path" "spring.mvc.servlet.path" "spring.webflux.base-path"))
((annotation (constructor_invocation (value_arguments [(value_argument . (_) @path .) (value_argument . (identifier) @_key . (_) @path)]))) @also
  (#any-of? @_key "value" "path"))
(collection_literal (_)* @element) @text

([(function_declaration (modifiers (annotation (constructor_invocation (user_type) @middleware)) @use) name: (_) @handler)
  (class_declaration (modifiers (annotation (constructor_invocation (user_type) @middleware)) @use) name: (_) @handler)]
  (#any-of? @middleware "PreAuthorize" "Secured" "RolesAllowed"))
