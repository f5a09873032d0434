; What a Solidity file defines and imports.

(comment) @comment
[(pragma_directive) (assembly_statement)] @ignore
((visibility) @_text @modifier (#any-of? @_text "public" "external") (#set! visibility public) (#set! is entry))
((visibility) @_text @modifier (#eq? @_text "internal") (#set! visibility protected))
(visibility) @modifier
"abstract" @modifier
("constant" @modifier (#set! is constant))

(import_directive import_name: (_) @name @import . alias: (_)? @alias source: (_) @module)
(import_directive !import_name alias: (_) @alias source: (_) @module) @import
(import_directive !import_name source: (_) @module alias: (_) @alias) @import
((import_directive !import_name !alias source: (_) @module) @import (#set! is glob))

[(contract_declaration name: (_) @name body: (_) @body) (library_declaration name: (_) @name body: (_) @body)] @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
[(contract_declaration (inheritance_specifier ancestor: (_) @base)*) (interface_declaration (inheritance_specifier ancestor: (_) @base)*)] @also
((struct_declaration name: (_) @name body: (_) @body) @definition.struct (#set! members public))
((enum_declaration name: (_) @name body: (_) @body) @definition.enum (#set! members public))
((enum_value) @name @binding (#set! is constant))
[(user_defined_type_definition name: (_) @name) (event_definition name: (_) @name) (error_declaration name: (_) @name)] @definition.type
[(event_parameter name: (_) @ignore) (error_parameter name: (_) @ignore)]

((function_definition name: (_) @name !body) @definition.function (#set! is abstract))
[(function_definition name: (_) @name body: (_) @body) (modifier_definition name: (_) @name body: (_)? @body)] @definition.function
(function_definition return_type: (_ . (parameter type: (_) @type) .)) @also
((constructor_definition body: (_) @body) @definition.function (#set! name "constructor") (#set! is constructor entry))
((fallback_receive_definition ["fallback" "receive"] @name body: (_)? @body) @definition.function (#set! is entry))
(return_type_definition (parameter type: (_) @type name: (_) @name) @binding)
[(function_definition (parameter type: (_) @type name: (_)? @name) @parameter)
 (modifier_definition (parameter type: (_) @type name: (_)? @name) @parameter)
 (constructor_definition (parameter type: (_) @type name: (_)? @name) @parameter)]

[(state_variable_declaration type: (_) @type name: (_) @name) (constant_variable_declaration type: (_) @type name: (_) @name)
 (struct_member type: (_) @type name: (_) @name) (variable_declaration type: (_) @type name: (_) @name)
 (try_statement (parameter type: (_) @type name: (_) @name)) (catch_clause (parameter type: (_) @type name: (_) @name))] @binding
[(block_statement) (for_statement) (try_statement)] @scope
[(assignment_expression left: (expression (_) @pattern)) (augmented_assignment_expression left: (expression (_) @pattern))] @assignment
