; What a Rust file defines and imports.

[(line_comment) (block_comment)] @comment
(source_file (line_comment inner: (_) doc: (_))+ @doc) @also
((visibility_modifier) @_text @modifier (#eq? @_text "pub") (#set! visibility public))
((visibility_modifier) @modifier (#set! visibility internal))
(function_modifiers "async" @modifier)

((attribute_item (attribute . (_) @value)) @decorator (#match? @value "(^|::)(test|bench|rstest)$") (#set! is test entry))
((attribute_item (attribute . (_) @value) @_text) @decorator (#match? @_text "^cfg\\((all\\()?test\\b") (#set! is test))
((attribute_item (attribute . (_) @value) @_text) @decorator (#match? @_text "^(unsafe\\()?(no_mangle|proc_macro)") (#set! is entry))
((attribute_item (attribute . (_) @value)) @decorator (#eq? @value "macro_export") (#set! visibility public))
(attribute_item (attribute . (_) @value)) @decorator
[(attribute) (inner_attribute_item) (lifetime) (label) (use_bounds)] @ignore
(macro_rule left: (_) @ignore)
(macro_rule right: (token_tree ["{" "(" "["]) @ignore)
(visibility_modifier (_) @ignore)

(function_item name: (_) @name return_type: (_)? @type body: (_) @body) @definition.function
((function_signature_item name: (_) @name return_type: (_)? @type) @definition.function (#set! is abstract))
(source_file (function_item name: (_) @_name (#eq? @_name "main") (#set! is entry)) @also)
((macro_definition name: (_) @name . (_)? @body) @definition.macro (#set! is global))
(mod_item name: (_) @name body: (_) @body) @definition.module
; What a macro pastes into its modules sees their items.
((macro_rule right: (token_tree (mod_item) @also)) (#set! is transparent))
(macro_invocation (token_tree) @body) @also
(mod_item name: (_) @name @module !body) @definition.module

[(struct_item name: (_) @name body: (field_declaration_list)? @body) (union_item name: (_) @name body: (_) @body)] @definition.struct
((enum_item name: (_) @name body: (_) @body) @definition.enum (#set! members public))
((enum_variant name: (_) @name) @definition.constant (#set! is variant) (#set! members public))
(field_declaration name: (_) @name type: (_) @type) @binding
(ordered_field_declaration_list type: (_) @type @parameter (#set! is field))
(trait_item name: (_) @name bounds: (trait_bounds (_)* @base)? body: (_) @body) @definition.trait
((associated_type name: (_) @name bounds: (trait_bounds (_)* @type)?) @definition.type (#set! is type-variable))
(type_item name: (_) @name type: (_) @type) @definition.type
(const_item name: (_) @name type: (_) @type) @definition.constant
(macro_invocation macro: (_) @_macro (#match? @_macro "thread_local$")
  (token_tree (static_item name: (_) @name) @type @definition.variable))
; Only the macro knows what it wraps a `static` without a value in.
(macro_invocation (token_tree (static_item name: (_) @name !value) @definition.variable))
(static_item name: (_) @name type: (_) @type) @definition.variable
((impl_item trait: (_) @interface type: (_) @type body: (_)? @body) @extension (#set! members public))
(impl_item type: (_) @type body: (_)? @body) @extension

(type_parameter name: (_) @name bounds: (trait_bounds (_)* @type)?) @type-parameter
(const_parameter name: (_) @name type: (_) @type) @binding
(where_predicate left: (type_identifier) @of bounds: (trait_bounds (_)* @type)) @type-parameter

; Parameters and variables

((self_parameter (self) @name) @parameter (#set! is receiver))
((parameter pattern: (self) @name type: (_) @type) @parameter (#set! is receiver))
(parameter pattern: _ @pattern type: (_) @type) @parameter
(function_type parameters: (parameters (_) @type @parameter))
(closure_parameters [(identifier) (tuple_pattern) (reference_pattern) (mut_pattern) (struct_pattern) (tuple_struct_pattern) "_"] @pattern @parameter)

[(block) (match_arm) (if_expression) (while_expression) (for_expression)] @scope
(let_declaration pattern: (_) @pattern type: (_)? @type value: (_)? @value) @binding
(let_condition pattern: (_) @pattern value: (_) @value) @binding
(for_expression pattern: (_) @pattern @binding value: (_) @value (#set! via "into_iter" "Item"))
(match_expression value: (_) @value body: (match_block (match_arm pattern: (match_pattern . (_) @pattern) @binding)))
[(assignment_expression left: (identifier) @pattern right: (_) @value) (assignment_expression left: (_) @pattern) (compound_assignment_expr left: (_) @pattern)] @assignment
(return_expression (_) @value) @return

((identifier) @_name @pattern.value (#match? @_name "^[A-Z]"))
[(scoped_identifier) (range_pattern) (macro_invocation)] @pattern.value
(tuple_pattern [(_) "_"]* @item) @pattern.tuple
(tuple_struct_pattern type: (_) @type [(_) "_"]* @item) @pattern.case
(struct_pattern type: (_) @type (field_pattern)* @item) @pattern.case
(field_pattern name: (_) @name pattern: (_)? @of) @pattern.field
[(reference_pattern (_) @of .) (mut_pattern (_) @of .) (ref_pattern (_) @of) (captured_pattern (_)* @of) (or_pattern . (_) @of)] @pattern.same
(slice_pattern (_)* @item) @pattern.tuple

; Imports

((use_declaration (visibility_modifier) @_text) @import-group (#eq? @_text "pub") (#set! is exported))
(use_declaration) @import-group
(scoped_use_list path: (_) @value list: (_) @import-group)
[(use_declaration argument: [(identifier) (scoped_identifier)] @value @import) (use_list [(identifier) (scoped_identifier)] @value @import)]
(use_list (self) @import)
(use_list (use_as_clause path: (self) alias: (_) @alias) @import)
(use_as_clause path: (_) @value alias: (_) @alias) @import
((use_wildcard (_)? @value) @import (#set! is glob))
(extern_crate_declaration name: (_) @value alias: (_) @alias) @import
