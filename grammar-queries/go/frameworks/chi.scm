; when: go-chi/chi

((call_expression
   function: (selector_expression operand: (_) @of field: (_) @method)
   arguments: (argument_list . (_) @path . [(func_literal) (identifier) (selector_expression) (call_expression)] @value .) @route)
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "Handle" "HandleFunc") (#match? @path "^./|\\+ *\"/|^[\\w.]*(Path|Route)\\w*$"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_add) arguments: (argument_list . (_) @method . (_) @path . (_) @value .) @route)
  (#any-of? @_add "Method" "MethodFunc"))
((call_expression
   function: (selector_expression operand: (_) @of field: (_) @_route)
   arguments: (argument_list . (_) @path . [(func_literal) (_) @value]) @mount)
  (#any-of? @_route "Route" "Mount"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_group) arguments: (argument_list . [(func_literal) (_) @value] .) @mount)
  (#eq? @_group "Group"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_with) arguments: (argument_list (_)* @middleware)) @mount (#eq? @_with "With"))
((call_expression function: (selector_expression operand: (_) @of field: (_) @_use) arguments: (argument_list (_)* @middleware)) @use (#eq? @_use "Use"))

((call_expression function: (_) @_make) @router (#any-of? @_make "chi.NewRouter" "chi.NewMux"))
((parameter_declaration name: (_) @router type: (_) @_type) (#match? @_type "chi\\.(Router|Mux)$"))
(call_expression function: (_) @callee arguments: (argument_list (_)+ @item)) @handover
