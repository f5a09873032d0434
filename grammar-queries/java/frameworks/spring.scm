; when: org\.springframework\.web

([(class_declaration
    (modifiers (annotation name: (_) @_mapping
      arguments: (_ [(element_value_pair key: (_) @_key value: (_) @path) (string_literal) @path (identifier) @path (field_access) @path
                     (binary_expression) @path (element_value_array_initializer) @path])))
    body: (_) @mount)
  (interface_declaration
    (modifiers (annotation name: (_) @_mapping
      arguments: (_ [(element_value_pair key: (_) @_key value: (_) @path) (string_literal) @path (identifier) @path (field_access) @path
                     (binary_expression) @path (element_value_array_initializer) @path])))
    body: (_) @mount)]
  (#eq? @_mapping "RequestMapping") (#any-of? @_key "value" "path"))
; An annotation that the project composes from one of these is mostly named after it.
((method_declaration (modifiers [(annotation name: (_) @method) (marker_annotation name: (_) @method)] @route) name: (_) @handler)
  (#match? @method "^\\w*(Get|Post|Put|Patch|Delete)Mapping$")
  (#set! property "server.servlet.context-path" "spring.mvc.servlet.path" "spring.webflux.base-path"))
((method_declaration
   (modifiers [(annotation name: (_) @_mapping
                 arguments: (_ (element_value_pair key: (_) @_key value: [(element_value_array_initializer (_)* @method) (_) @method])?))
               (marker_annotation name: (_) @_mapping)] @route)
   name: (_) @handler)
  (#eq? @_mapping "RequestMapping") (#eq? @_key "method")
  (#set! property "server.servlet.context-path" "spring.mvc.servlet.path" "spring.webflux.base-path"))
((annotation name: (_) @_mapping
   arguments: (_ [(element_value_pair key: (_) @_key value: (_) @path) (string_literal) @path (identifier) @path (field_access) @path
                  (binary_expression) @path (element_value_array_initializer) @path])) @also
  (#match? @_mapping "Mapping$") (#any-of? @_key "value" "path"))
(element_value_array_initializer (_)* @element) @text

; A client's interface uses the same annotations, and serves nothing.
((interface_declaration (modifiers (annotation name: (_) @_client)) body: (_ (method_declaration (modifiers (_) @also))))
  (#eq? @_client "FeignClient") (#set! is prototype))

([(method_declaration (modifiers [(annotation name: (_) @middleware) (marker_annotation name: (_) @middleware)] @use) name: (_) @handler)
  (class_declaration (modifiers [(annotation name: (_) @middleware) (marker_annotation name: (_) @middleware)] @use) name: (_) @handler)]
  (#any-of? @middleware "PreAuthorize" "Secured" "RolesAllowed"))

; The path `/` adds its slash to a prefix.
((annotation arguments: (_ [(string_literal) @_path (element_value_pair value: (string_literal) @_path)])) @also (#eq? @_path "\"/\"") (#set! is verbatim))
