; What Objective-C adds to the definitions of C. A method is named by the first part of its selector.

[(class_declaration) (property_attributes_declaration) (selector_expression)] @ignore
(module_import path: (_) @module) @import

(class_interface . (identifier) @type category: (_) @ignore) @extension
((class_interface . (identifier) @type "(" . ")") @extension (#set! members private))
((class_interface . (identifier) @name superclass: (_)? @base) @_text @definition.class
  (#not-match? @_text "^[^@]*@interface\\s+\\w+\\s*\\(") (#set! is file-local))
(class_interface superclass: (_) (parameterized_arguments (type_name)* @interface)) @also
[(class_interface [(instance_variables) (property_declaration) (method_declaration) "@end"] @body)
 (protocol_declaration [(property_declaration) (method_declaration) (qualified_protocol_interface_declaration) "@end"] @body)] @also
(class_implementation . (identifier) @type superclass: (_)? @ignore category: (_)? @ignore) @extension
((protocol_declaration . (identifier) @name (protocol_reference_list (_)* @base)?) @definition.interface (#set! is file-local))

((method_declaration . (method_type)? @type . (identifier) @name) @definition.method (#set! is prototype))
(method_definition . (method_type)? @type . (identifier) @name (compound_statement) @body) @definition.method
([(method_declaration "+") (method_definition "+")] @also (#set! is static))
[(method_declaration (method_parameter) . (identifier) @alias . (method_parameter) @also)
 (method_definition (method_parameter) . (identifier) @alias . (method_parameter) @also)]
(method_parameter ":" @alias (method_type)? @type (identifier) @name) @parameter

(struct_declaration (_) @type . (struct_declarator . (_) @pattern) @binding) @extent
(for_statement type: (_) @type . (_) @pattern @binding "in")
(catch_clause (type_name . (_) @type (pointer_declarator) @pattern) @binding)
