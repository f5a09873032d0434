; when: org\.springframework\.web

((class_declaration
   (modifiers (annotation name: (_) @_mapping
     arguments: (_ [(string_literal) @path (element_value_array_initializer . (_) @path)
                    (element_value_pair key: (_) @_key value: [(string_literal) @path (element_value_array_initializer . (_) @path)])])))
   body: (_) @mount)
  (#eq? @_mapping "RequestMapping") (#any-of? @_key "value" "path"))
((method_declaration (modifiers [(annotation name: (_) @method) (marker_annotation name: (_) @method)] @route) name: (_) @handler)
  (#match? @method "^(Get|Post|Put|Patch|Delete)Mapping$"))
((method_declaration
   (modifiers [(annotation name: (_) @_mapping
                 arguments: (_ (element_value_pair key: (_) @_key value: [(element_value_array_initializer (_)* @method) (_) @method])?))
               (marker_annotation name: (_) @_mapping)] @route)
   name: (_) @handler)
  (#eq? @_mapping "RequestMapping") (#eq? @_key "method"))
((annotation
   arguments: (_ [(string_literal) @path (element_value_array_initializer . (_) @path)
                  (element_value_pair key: (_) @_key value: [(string_literal) @path (element_value_array_initializer . (_) @path)])])) @also
  (#any-of? @_key "value" "path"))
