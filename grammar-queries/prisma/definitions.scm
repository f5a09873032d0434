; The models and enums of a schema, which `src/languages/prisma.rs` has rewritten as TypeScript.

(comment) @comment
((class_declaration name: (_) @name body: (_) @body) @definition.class (#set! is hook))
((enum_declaration name: (_) @name body: (_) @body) @definition.enum (#set! is hook))
((enum_body name: (_) @name @definition.constant) (#set! is variant hook))
((public_field_definition name: (_) @name type: (_) @type) @binding (#set! is hook))

(type_annotation (_) @of) @expr.same
((type_identifier) @_scalar @expr.builtin (#eq? @_scalar "String") (#set! name "string"))
; The schema may be one of several files.
((public_field_definition type: (_ [(type_identifier) @key @typed (array_type (type_identifier) @key @typed)]))
  (#not-match? @key "^(String|Boolean|Int|BigInt|Float|Decimal|Bytes|DateTime|Json|Unsupported)$") (#set! value "class:{}"))
((array_type (_) @item) @expr.builtin (#set! name "Array"))

((class_declaration name: (_) @name) @member.field
  (#set! names "{small}") (#set! owner "import:@prisma/client .PrismaClient") (#set! value "import:@prisma/client .Delegate <own> new"))
