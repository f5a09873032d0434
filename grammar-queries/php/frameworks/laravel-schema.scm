; when: Schema::(create|table)\(

; The columns that a migration adds are fields of the model that is named after their table.
((scoped_call_expression scope: (_) @_schema name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @extension))
  (#eq? @_schema "Schema") (#any-of? @_method "create" "table") (#set! owner "class:{One}"))
((member_call_expression object: (variable_name) @_table name: (_) @_type arguments: (_ . (argument (string) @name))) @binding
  (#match? @_table "^\\$(table|t|blueprint)$")
  (#match? @_type "^(string|char|enum|boolean|decimal|double|float|date|dateTime|time|timestamp|year|uuid|ulid|binary|jsonb?|ipAddress|foreign(Id|Uuid|Ulid)|\\w*([iI]nteger|[tT]ext))(Tz)?$")
  (#set! reach class) (#set! is hook))
