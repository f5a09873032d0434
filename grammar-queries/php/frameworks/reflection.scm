; when: is_subclass_of|isSubclassOf|implementsInterface|registerForAutoconfiguration|\bis_a\(

; Code that tests classes against a base makes the subtypes that it finds.
([(function_call_expression function: (_) @_test arguments: (arguments . (_) . (argument (class_constant_access_expression . (_) @value))))
  (member_call_expression name: (_) @_test arguments: (arguments . (argument (class_constant_access_expression . (_) @value))))] @requests
  (#match? @_test "^(\\\\?is_subclass_of|isSubclassOf|implementsInterface|registerForAutoconfiguration)$") (#set! channel "subtypes"))
((function_call_expression function: (_) @_test arguments: (arguments . (_) . (argument (class_constant_access_expression . (_) @value)) . (_))) @requests
  (#match? @_test "^\\\\?is_a$") (#set! channel "subtypes"))
