; The outline of a GraphQL schema, and of a document of operations.

(comment) @comment
(description) @prose
[(object_type_definition (description)? @doc (name) @name (fields_definition)? @body) (object_type_extension (name) @name (fields_definition)? @body)
 (input_object_type_definition (description)? @doc (name) @name (input_fields_definition)? @body)
 (input_object_type_extension (name) @name (input_fields_definition)? @body)] @definition.struct
[(interface_type_definition (description)? @doc (name) @name (fields_definition)? @body)
 (interface_type_extension (name) @name (fields_definition)? @body)] @definition.interface
[(enum_type_definition (description)? @doc (name) @name (enum_values_definition)? @body)
 (enum_type_extension (name) @name (enum_values_definition)? @body)] @definition.enum
[(union_type_definition (description)? @doc (name) @name) (scalar_type_definition (description)? @doc (name) @name)] @definition.type
((enum_value_definition (description)? @doc (enum_value (_) @name)) @binding (#set! is constant))
(input_fields_definition (input_value_definition (description)? @doc (name) @name) @binding)
(field_definition (description)? @doc (name) @name) @binding
[(operation_definition (name) @name (selection_set) @body) (fragment_definition (fragment_name (_) @name) (selection_set) @body)] @definition.function

; All files make one schema, so names go through channels.

([(object_type_definition (name) @key) (input_object_type_definition (name) @key) (interface_type_definition (name) @key)
  (enum_type_definition (name) @key) (union_type_definition (name) @key) (scalar_type_definition (name) @key)] @provides
  (#set! channel "graphql-type") (#set! is nearest))
((named_type (name) @key) @requests (#set! channel "graphql-type") (#set! edge references) (#set! is optional))
((fragment_definition (fragment_name (_) @key)) @provides (#set! channel "graphql-fragment") (#set! is nearest))
((fragment_spread (fragment_name (_) @key)) @requests (#set! channel "graphql-fragment") (#set! edge references) (#set! is optional))

; A field calls its resolvers, which each language's pack `graphql.scm` provides. An operation calls its fields, and their
; resolvers too, as the schema may be written in code.

([(object_type_definition (name) @prefix (fields_definition (field_definition (name) @key) @provides))
  (object_type_extension (name) @prefix (fields_definition (field_definition (name) @key) @provides))]
  (#set! channel "graphql") (#set! is nearest))
((field_definition (name) @key) @requests (#set! channel "graphql-resolver") (#set! spelled "{Class}.{}") (#set! is optional entry))
((field_definition (name) @key) @requests (#set! channel "gqlgen") (#set! spelled "{Class}.{}") (#set! kebab true) (#set! is optional entry))
((operation_definition (selection_set (selection (field (name) @key) @requests))) @_text (#not-match? @_text "^(mutation|subscription)")
  (#set! channel "graphql") (#set! spelled "Query.{}") (#set! is optional))
((operation_definition (operation_type) @_type (selection_set (selection (field (name) @key) @requests))) (#eq? @_type "mutation")
  (#set! channel "graphql") (#set! spelled "Mutation.{}") (#set! is optional))
((operation_definition (operation_type) @_type (selection_set (selection (field (name) @key) @requests))) (#eq? @_type "subscription")
  (#set! channel "graphql") (#set! spelled "Subscription.{}") (#set! is optional))
((operation_definition (selection_set (selection (field (name) @key) @requests))) @_text (#not-match? @_text "^(mutation|subscription)")
  (#set! channel "graphql-resolver") (#set! spelled "Query.{}") (#set! is optional))
((operation_definition (operation_type) @_type (selection_set (selection (field (name) @key) @requests))) (#eq? @_type "mutation")
  (#set! channel "graphql-resolver") (#set! spelled "Mutation.{}") (#set! is optional))
((operation_definition (operation_type) @_type (selection_set (selection (field (name) @key) @requests))) (#eq? @_type "subscription")
  (#set! channel "graphql-resolver") (#set! spelled "Subscription.{}") (#set! is optional))
