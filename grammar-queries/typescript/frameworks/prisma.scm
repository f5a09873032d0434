; when: PrismaClient|\bprisma\.|\.\w+\s*\.(find(Many|First|Unique)\w*\(|(create|update|upsert|delete|count|aggregate|groupBy)\w*\(\s*\{\s*(data|where|by)\b)

; The client is the same wherever it is generated, and is known by its customary names.
([(identifier) (type_identifier)] @_client @typed (#eq? @_client "PrismaClient") (#set! value "import:@prisma/client .PrismaClient"))
((call_expression function: (member_expression object: (member_expression object: (_) @_client @typed)))
  (#match? @_client "(^|\\.)prisma$|^ctx\\.db$") (#set! value "import:@prisma/client .PrismaClient new") (#set! is optional))

; Each key within a query is a field of the model that the keys around it lead to, unless it is an operator.
((call_expression function: (member_expression object: (member_expression) @of property: (_) @_method) arguments: (_ . (object) @field))
  (#match? @_method "^(find(Many|First|Unique)|create|update|upsert|delete|count|aggregate|groupBy)(Many|OrThrow|ManyAndReturn)?$")
  (#set! owner "@of model") (#set! is transparent))
((pair key: (_) @_operator value: [(object) (array)]) @field
  (#any-of? @_operator "data" "create" "createMany" "update" "updateMany" "upsert" "connectOrCreate") (#set! owner "outer") (#set! is transparent write))
; The rows that `map` makes count like those of a list.
((pair key: (_) @_operator value: (call_expression function: (member_expression property: (_) @_map)
   arguments: (_ . (arrow_function body: (parenthesized_expression (object))) @field)) @field) @field
  (#any-of? @_operator "data" "create" "update" "updateMany" "upsert" "connectOrCreate") (#eq? @_map "map") (#set! owner "outer") (#set! is transparent write))
((pair key: (_) @_operator value: [(object) (array)]) @field
  (#match? @_operator "^(where|select|include|omit|orderBy|cursor|having|AND|OR|NOT|some|every|none|is|isNot|connect|disconnect|set|delete|deleteMany|_(count|sum|avg|min|max))$")
  (#set! owner "outer") (#set! is transparent))
([(pair key: [(property_identifier) (string)] @key) (shorthand_property_identifier) @key] @field (#set! owner "outer"))
