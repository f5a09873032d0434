; when: gorilla/mux

((call_expression function: (_) @_make) @router (#eq? @_make "mux.NewRouter"))
((parameter_declaration name: (_) @router type: (_) @_type) (#match? @_type "mux\\.Router$"))
(call_expression function: (_) @callee arguments: (argument_list (_)+ @item)) @handover
