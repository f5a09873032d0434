; when: getSubTypesOf|getClassesImplementing|getSubclasses|AssignableTypeFilter|(?s)(forName|loadClass)\(.*isAssignableFrom|isAssignableFrom.*(forName|loadClass)\(

; Code that tests classes against a base makes the subtypes that it finds.
((method_invocation object: (class_literal (_) @value) name: (_) @_test) @requests (#eq? @_test "isAssignableFrom") (#set! channel "subtypes"))
([(method_invocation name: (_) @_scan arguments: (_ . (class_literal (_) @value)))
  (object_creation_expression type: (_) @_scan arguments: (_ . (class_literal (_) @value)))] @requests
  (#any-of? @_scan "getSubTypesOf" "getClassesImplementing" "getSubclasses" "AssignableTypeFilter") (#set! channel "subtypes"))
