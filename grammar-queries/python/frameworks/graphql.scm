; when: \bgql\(|(?i:query|mutation|subscription)\w*\.field\(

((call function: (_) @_gql arguments: (_ . (string) @key)) @requests
  (#eq? @_gql "gql") (#set! language graphql) (#set! channel "graphql") (#set! is optional))

; Ariadne: by custom, the object that binds a type's fields is named after it.
((decorated_definition
   (decorator (call function: (_) @_field arguments: (_ . (string) @key))) definition: (_) @provides)
  (#match? @_field "(?i)^\\w*query\\w*\\.field$") (#set! spelled "Query.{}") (#set! channel "graphql-resolver"))
((decorated_definition
   (decorator (call function: (_) @_field arguments: (_ . (string) @key))) definition: (_) @provides)
  (#match? @_field "(?i)^\\w*mutation\\w*\\.field$") (#set! spelled "Mutation.{}") (#set! channel "graphql-resolver"))
((decorated_definition
   (decorator (call function: (_) @_field arguments: (_ . (string) @key))) definition: (_) @provides)
  (#match? @_field "(?i)^\\w*subscription\\w*\\.field$") (#set! spelled "Subscription.{}") (#set! channel "graphql-resolver"))
