; when: Assignable|IsSubclassOf|GetInterfaces?\(|GetGenericTypeDefinition|ClosedTypesOf

; Code that tests types against a base makes the subtypes that it finds.
((invocation_expression function: (member_access_expression expression: [(typeof_expression type: (_) @value)
   (invocation_expression function: (member_access_expression expression: (typeof_expression type: (_) @value)))] name: (_) @_test)) @requests
  (#eq? @_test "IsAssignableFrom") (#set! channel "subtypes"))
((invocation_expression function: (_) @_test arguments: (argument_list . (argument (typeof_expression type: (_) @value)))) @requests
  (#match? @_test "(AssignableTo|IsSubclassOf|ClosedTypesOf|GetInterfaces\\(\\)\\.Contains)$") (#set! channel "subtypes"))
((generic_name (identifier) @_test (type_argument_list . (_) @value)) @requests (#match? @_test "AssignableTo$") (#set! channel "subtypes"))
((binary_expression left: (_) @_type "==" right: (typeof_expression type: (_) @value)) @requests
  (#match? @_type "GetGenericTypeDefinition\\(\\)$") (#set! channel "subtypes"))
