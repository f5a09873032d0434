; What ArkTS adds to TypeScript: structs that are components, and the calls that lay them out.

((decorator [(identifier) @value (call_expression function: (identifier) @value)]) @decorator (#any-of? @value "Entry" "Preview") (#set! is entry))
(struct_declaration name: (_) @name body: (_) @body) @definition.struct
(annotation_declaration name: (_) @name body: (_) @body) @definition.interface
(annotation_property_definition name: (_) @name) @binding
(lazy_import_statement (import_clause (identifier) @alias @import) source: (_) @module (#set! name "default") (#set! is deferred))
(lazy_import_statement (import_clause (named_imports (import_specifier name: (_) @name alias: (_)? @alias) @import)) source: (_) @module
  (#set! is deferred))

; The attributes after a component's children are members of what it makes, of which nothing is known.
(arkui_component_expression function: (_) @callee arguments: (arguments (_)* @item)) @expr.call
(arkui_component_expression children: (_) @of property: (_) @name @expr.call)
(arkui_children) @scope

; `@Extend(Text)` and `@Styles` make a function such an attribute.
([(function_declaration (decorator [(call_expression function: (_) @_sort arguments: (_ (_) @receiver)) (identifier) @_sort @receiver])) @also
  (export_statement (decorator [(call_expression function: (_) @_sort arguments: (_ (_) @receiver)) (identifier) @_sort @receiver]) declaration: (_) @also)]
  (#any-of? @_sort "Extend" "AnimatableExtend" "Styles"))

; `@Watch("changed")` names the method that runs when its field changes.
((decorator (call_expression function: (identifier) @_watch @expr.this) @expr.unknown) (#eq? @_watch "Watch"))
((decorator (call_expression function: (identifier) @of arguments: (arguments . (string) @name @expr.member))) (#eq? @of "Watch"))
