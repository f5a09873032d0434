; The models and enums of a schema, which `src/languages/prisma.rs` has rewritten as TypeScript.

(comment) @comment
((class_declaration name: (_) @name body: (_) @body) @definition.class (#set! is hook))
((enum_declaration name: (_) @name body: (_) @body) @definition.enum (#set! is hook))
((enum_body name: (_) @name @definition.constant) (#set! is variant hook))
((public_field_definition name: (_) @name type: (_) @type) @binding (#set! is hook))

(type_annotation (_) @of) @expr.same
((type_identifier) @_scalar @expr.builtin (#eq? @_scalar "String") (#set! name "string"))
